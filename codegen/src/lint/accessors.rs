//! Members whose accessors would have the name of another function of the op.

use heck::{ToSnakeCase, ToUpperCamelCase};
use rustc_hash::FxHashMap;

use super::{Findings, Lint};
use crate::ods::{Member, Model, Op};

pub(super) fn check<'m>(model: &'m Model, findings: &mut Findings<'m>) {
    for op in &model.ops {
        let accessors: Vec<_> =
            op.members().map(|(member, name)| (member, name, name.to_upper_camel_case())).collect();
        let mut firsts = FxHashMap::default();
        for (position, (.., accessor)) in accessors.iter().enumerate() {
            firsts.entry(accessor.as_str()).or_insert(position);
        }
        for &(member, name, ref accessor) in &accessors {
            let owner =
                |suffix: &str| Some(&accessors[*firsts.get(accessor.strip_suffix(suffix)?)?]);
            // A name that is simply repeated is another lint's.
            let other = owner("")
                .filter(|(_, first, _)| *first != name)
                .or_else(|| owner("Mutable").filter(|it| matches!(it.0, Member::Operand(_))))
                .or_else(|| owner("AttrName").filter(|it| matches!(it.0, Member::Attribute(_))));
            let message = if let Some((_, other, _)) = other {
                format!("`${name}` and `${other}` both give the C++ accessor `get{accessor}`")
            } else if is_built_in(op, member, accessor) {
                format!("`${name}` gives the C++ accessor `get{accessor}`, which every op has")
            } else if is_constructor(op, accessor) {
                let function = name.to_snake_case();
                format!(
                    "the op has a function `{function}` in Rust, so the accessor of `${name}` gets a number"
                )
            } else {
                continue;
            };
            let finding = findings.add(Lint::AccessorClash, &op.def, name.span, message);
            if let Some((_, other, _)) = other {
                finding.note(other.span, "the other is here");
            }
            finding.help(format_args!("rename the {}", member.noun()));
        }
    }
}

/// Whether `mlir-tblgen` refuses the accessor. It lets one pass that means what the built-in one does.
fn is_built_in(op: &Op, member: Member, accessor: &str) -> bool {
    let is_stored = matches!(member, Member::Attribute(_) | Member::Property(_));
    match accessor {
        "AttributeNames" | "Attributes" | "OperationName" => true,
        // On an operand or a result it passes, and the C++ then fails to compile if there are properties.
        "Properties" => {
            matches!(member, Member::Region(_)) || op.attributes.len() + op.properties.len() > 0
        }
        _ if is_stored => false,
        "Operation" => true,
        "Operands" => !matches!(&op.operands[..], [only] if only.arity.is_variable()),
        "Regions" => !matches!(&op.regions[..], [only] if only.is_variadic),
        "Type" => op.results.len() != 1,
        _ => false,
    }
}

fn is_constructor(op: &Op, accessor: &str) -> bool {
    accessor == "Build" || accessor == "Clauses" && op.openmp.is_some()
}
