//! An op's traits and memory effects.

use opgen_schema::{Effect, EffectKind, EffectTarget, Listed, Values};
use opgen_tablegen::Diagnostic;
use rustc_hash::FxHashMap;

use super::Lowerer;
use super::hooks::Need;
use super::interfaces::short_name;
use super::layout::Item;
use super::names::{Name, Namespace};
use super::views::Implementation;
use crate::ods::cpp::On;
use crate::ods::{self, CppName, NativeTrait, Op, OpId, OpRef, Source, Span, TraitKind};

/// MLIR's native traits that check nothing, or that the model has already taken into account.
const WITHOUT_CHECK: &[&str] = &[
    "AttrSizedOperandSegments",
    "AttrSizedResultSegments",
    "DistinctObjectsTrait",
    "FirstAttrDerivedResultType",
    "InferShapedTypeOpAdaptor",
    "InferTensorType",
    "InferTypeOpAdaptor",
    "MemRefsNormalizable",
    "SameVariadicOperandSize",
    "SameVariadicResultSize",
    "Scalarizable",
    "Tensorizable",
    "Vectorizable",
];

/// The native traits that only C++ defines. Each has a marker on which its check is implemented.
#[derive(Default)]
pub struct Markers {
    by_class: FxHashMap<CppName, Name>,
    /// The first use of each, and whether it is known to check nothing.
    uses: FxHashMap<Name, (Span, bool)>,
    names: Namespace,
}

impl Markers {
    fn of(&mut self, class: &CppName, span: Span) -> Name {
        let marker =
            self.by_class.entry(class.clone()).or_insert_with(|| self.names.class(&class.class));
        self.uses.entry(marker.clone()).or_insert((span, super::known::is_marker(class)));
        marker.clone()
    }

    pub fn span(&self, marker: &Name) -> Span {
        self.uses[marker].0
    }

    pub fn checks_nothing(&self, marker: &Name) -> bool {
        self.uses[marker].1
    }
}

impl Lowerer<'_> {
    pub fn op_traits(&mut self, id: OpId) -> (Vec<Listed<Source>>, Vec<Implementation>) {
        let op = &self.model[id];
        let (mut traits, mut implemented) = (Vec::new(), super::interfaces::Implemented::default());
        for listed in &op.traits {
            match &listed.kind {
                TraitKind::Native(native) => traits.extend(self.native_trait(native, listed.span)),
                TraitKind::HasParent(parents) => {
                    let names: Option<_> =
                        parents.iter().map(|parent| self.op_name(parent)).collect();
                    traits.extend(names.map(Listed::HasParent));
                }
                TraitKind::ImplicitTerminator(terminator) => {
                    traits.extend(self.op_name(terminator).map(Listed::ImplicitTerminator));
                }
                TraitKind::Predicate(condition) => {
                    let predicate = self.cpp.predicate(&condition.predicate, On::Op(id));
                    traits.push(Listed::Predicate(self.constraint(&condition.summary, predicate)));
                }
                &TraitKind::Interface { interface, .. } => {
                    traits.extend(self.implement(
                        interface,
                        Item::Op(id),
                        &op.traits,
                        &mut implemented,
                    ));
                    let verifier = self.known_verifier(interface, Item::Op(id));
                    traits.extend(verifier.map(|it| Listed::Check(self.check(it), String::new())));
                }
                TraitKind::Effects(_) => {}
            }
        }
        (traits, implemented.all)
    }

    /// The name in text of an op that a trait names by its C++ class.
    fn op_name(&mut self, reference: &OpRef) -> Option<String> {
        let OpRef { cpp_class, op } = reference;
        let name = op.map(|op| &*self.model[op].name);
        let name = name.or(match cpp_class.trim_start_matches("::").trim_start_matches("mlir::") {
            "ModuleOp" => Some("builtin.module"),
            "func::FuncOp" => Some("func.func"),
            _ => None,
        });
        if name.is_none() {
            self.skip_check();
            let what = format!("a trait that names `{cpp_class}`, which no included file defines");
            // No hook is missing, so an op that is read would get no note of this.
            if self.options.loading_into.is_some() {
                let warning =
                    Diagnostic::warning(cpp_class.span, format!("opgen leaves out {what}"));
                self.diagnostics.push(warning);
            }
            self.omit(cpp_class.span, what);
        }
        name.map(Into::into)
    }

    fn native_trait(&mut self, native: &NativeTrait, span: Span) -> Vec<Listed<Source>> {
        let (class, named) = (&*native.name.class, Listed::Named(short_name(&native.name)));
        if native.is_builtin(class) {
            if let Some(known) = opgen_schema::native_trait(class) {
                return vec![Listed::Native(known)];
            } else if WITHOUT_CHECK.contains(&class) {
                return vec![named];
            }
        }
        let marker = self.markers.of(&native.name, span);
        let parameters: Vec<_> = native.parameters.iter().map(|parameter| &**parameter).collect();
        vec![named, Listed::Check(self.check(Need::VerifyTrait(marker)), parameters.join(", "))]
    }

    /// The op's effects, if ODS declares them all.
    pub fn effects(&mut self, op: &Op) -> Option<Vec<Effect<Source>>> {
        let own = op.traits.iter().filter_map(|listed| match &listed.kind {
            TraitKind::Effects(effects) => Some((effects, EffectTarget::Anything)),
            _ => None,
        });
        let (is_declared, mut has_others) = (own.clone().next().is_some(), false);
        let on_operands = (0..).map(|i| EffectTarget::Values(Values::Operand(i)));
        let on_results = (0..).map(|i| EffectTarget::Values(Values::Result(i)));
        let lists = own
            .chain(op.operands.iter().map(|it| &it.effects).zip(on_operands))
            .chain(op.attributes.iter().map(|it| &it.effects).zip((0..).map(EffectTarget::Slot)))
            .chain(op.results.iter().map(|it| &it.effects).zip(on_results));
        let mut effects = Vec::new();
        for (effect, on) in lists.flat_map(|(list, on)| list.iter().map(move |effect| (effect, on)))
        {
            let kind = match &effect.kind {
                ods::EffectKind::Allocate => EffectKind::Allocate,
                ods::EffectKind::Free => EffectKind::Free,
                ods::EffectKind::Read => EffectKind::Read,
                ods::EffectKind::Write => EffectKind::Write,
                ods::EffectKind::Other(name) => {
                    self.omit(
                        op.def.span,
                        format!("the side effect `{name}`, which is not one on memory"),
                    );
                    has_others = true;
                    continue;
                }
            };
            let resource = effect.resource.rsplit("::").next().unwrap_or_default().into();
            effects.push(Effect { kind, on, resource });
        }
        // The passes know only of memory, and would erase an op that does something else.
        (!has_others && (is_declared || !effects.is_empty())).then_some(effects)
    }
}
