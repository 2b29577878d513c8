//! Ops that say both that they have effects and that they have none.

use super::{Findings, Lint};
use crate::ods::{Effect, EffectKind, Model, TraitKind};

pub(super) fn check<'m>(model: &'m Model, findings: &mut Findings<'m>) {
    let on_memory = |effects: &[Effect]| {
        effects.iter().any(|effect| !matches!(effect.kind, EffectKind::Other(_)))
    };
    for op in &model.ops {
        let lists = op.traits.iter().filter_map(|own| match &own.kind {
            TraitKind::Effects(effects) => Some((own, effects)),
            _ => None,
        });
        if lists.clone().all(|(own, _)| own.def_name.as_deref() != Some("NoMemoryEffect")) {
            continue;
        }
        let values = op.operands.iter().chain(&op.results).map(|it| (&it.name, &it.effects));
        let members = values.chain(op.attributes.iter().map(|it| (&it.name, &it.effects)));
        let on_members = members.filter(|(_, effects)| on_memory(effects)).map(|(name, _)| {
            let on = if name.is_empty() { "a value".to_owned() } else { format!("`${name}`") };
            (name.span, format!("an effect on {on}"))
        });
        let on_op = lists.filter(|(_, effects)| on_memory(effects));
        let on_op = on_op.map(|(own, _)| (own.span, "effects in its traits".to_owned()));
        if let Some((span, what)) = on_op.chain(on_members).next() {
            let message =
                format!("`{}` is `Pure` or `NoMemoryEffect`, but declares {what}", op.def.name);
            findings.add(Lint::PureWithEffects, &op.def, span, message).help(
                "remove the effects, or else the trait; `AlwaysSpeculatable` is the rest of `Pure`",
            );
        }
    }
}
