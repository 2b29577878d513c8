//! Default values that do not fit their attribute, property or parameter.

use super::{Findings, Lint};
use crate::ods::cpp::{Misfit, Translator};
use crate::ods::{Def, Model, Text};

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
            report(
                &op.def,
                &attribute.name,
                scope.attribute_default(id).err().or_else(|| scope.unsatisfying_default(id)),
            );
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
