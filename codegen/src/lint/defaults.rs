//! Default values that do not fit their attribute, property or parameter.

use super::{Findings, Lint};
use crate::ods::cpp::{Misfit, Translator};
use crate::ods::{AttrConstraintId, AttrKind, Def, Model, Op, Text};

pub(super) fn check<'m>(
    model: &'m Model,
    translator: &Translator<'_>,
    findings: &mut Findings<'m>,
) {
    let mut report = |def: &'m Def, name: &Text, misfit: Option<Misfit>| {
        if let Some(misfit) = misfit {
            let message = format!("the default of `${name}` does not fit: {}", misfit.message);
            // A default that is written before the def belongs to a record that it only uses.
            let span = if misfit.span > def.span { misfit.span } else { name.span };
            findings.add(Lint::InvalidDefault, def, span, message);
        }
    };
    for op in &model.ops {
        let scope = translator.scope(op.dialect);
        for attribute in &op.attributes {
            let id = attribute.constraint;
            let misfit = (scope.attribute_default(id).err())
                .or_else(|| scope.unsatisfying_default(id))
                .or_else(|| bare_words(model, op, id));
            report(&op.def, &attribute.name, misfit);
        }
        for property in &op.properties {
            report(&op.def, &property.name, scope.property_default(property.constraint).err());
        }
    }
    for data in &model.data_defs {
        let scope = translator.scope(data.dialect);
        for parameter in &data.parameters {
            report(&data.def, &parameter.name, scope.parameter_default(parameter).err());
        }
    }
}

/// A default is C++, so text written as it would be in IR is a name that nothing declares.
fn bare_words(model: &Model, op: &Op, id: AttrConstraintId) -> Option<Misfit> {
    let constraint = &model[id];
    let text = constraint.default_value.as_ref()?;
    let is_words = text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | ' ' | '-' | '.'));
    let is_constant = matches!(text.as_str(), "true" | "false" | "nullptr")
        || text.strip_prefix('k').is_some_and(|rest| rest.starts_with(char::is_uppercase))
        || text.len() > 1 && !text.contains(char::is_lowercase)
        || op.extra_class_declaration.as_ref().is_some_and(|class| class.contains(text.as_str()));
    if !is_words || is_constant {
        return None;
    }
    let enumeration = match constraint.kind {
        AttrKind::Enum(id) => Some(id),
        AttrKind::Def(def) => model[def].enumeration,
        _ => None,
    };
    let advice = match enumeration {
        Some(id) => format!("; a case is written `{}::Name`", model[id].cpp_name.class),
        None if constraint.storage_type.ends_with("StringAttr") => {
            "; `DefaultValuedStrAttr` adds the quotes".to_owned()
        }
        None => String::new(),
    };
    Some(Misfit { span: text.span, message: format!("`{text}` is not a value in C++{advice}") })
}
