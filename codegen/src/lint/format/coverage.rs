//! Arguments that the text of an op, attribute or type does not carry.

use super::facts::Variable;
use super::to_grammar::{Owner, variables};
use crate::lint::{Findings, Lint};
use crate::ods::format::{Element, ElementKind, OpFormat, walk};
use crate::ods::{Def, Member, Op, Sizing};

/// `attr-dict` prints the attributes that a format leaves out, but not the properties.
pub(super) fn check_properties<'m>(op: &'m Op, format: &OpFormat, findings: &mut Findings<'m>) {
    for (index, property) in op.properties.iter().enumerate() {
        if !format.has_prop_dict && !format.bound_properties.contains(&index) {
            let name = &property.name;
            let message = format!(
                "no part of the format prints the property `${name}`, so its value is lost"
            );
            findings
                .add(Lint::UnprintedArgument, &op.def, name.span, message)
                .help(format_args!("add `${name}` or `prop-dict` to the format"));
        }
    }
}

/// What a branch of a group binds is printed nowhere else, so it is lost if the other branch is taken.
pub(super) fn check_groups<'m>(
    owner: Owner<'_>,
    def: &'m Def,
    elements: &[Element],
    findings: &mut Findings<'m>,
) {
    if owner.has_verifier() {
        return;
    }
    walk(elements, &mut |element| {
        let ElementKind::Optional(group) = &element.kind else { return };
        let mut anchors = Vec::new();
        walk(std::slice::from_ref(group.anchor()), &mut |element| {
            anchors.extend(variables(element))
        });
        let Some(&anchor) = anchors.first() else { return };
        for (branch, is_anchored) in
            [(&group.then, !group.is_inverted), (&group.otherwise, group.is_inverted)]
        {
            let mut seen = anchors.clone();
            walk(branch, &mut |element| {
                for variable in variables(element) {
                    // The directive may tie its arguments together.
                    let is_hidden = matches!(element.kind, ElementKind::Custom(_));
                    if is_hidden || seen.contains(&variable) || follows(owner, variable, anchor) {
                        continue;
                    }
                    seen.push(variable);
                    let (name, anchor) = (owner.name_of(variable), owner.name_of(anchor));
                    let state = if is_anchored { "absent" } else { "present" };
                    let message = format!(
                        "`${name}` is not printed when `${anchor}` is {state}, so it is lost"
                    );
                    findings
                        .add(Lint::UnprintedArgument, def, element.span, message)
                        .help("give it a group of its own, or add a verifier that rules this out");
                }
            });
        }
    });
}

/// Whether the definition says that `variable` is there only if `anchor` is.
fn follows(owner: Owner<'_>, variable: Variable, anchor: Variable) -> bool {
    let (Owner::Op(op), Variable::Member(member), Variable::Member(anchor)) =
        (owner, variable, anchor)
    else {
        return false;
    };
    match (member, anchor) {
        (Member::Operand(_), Member::Operand(_)) => op.operand_sizing == Sizing::Equal,
        (Member::Result(_), Member::Result(_)) => op.result_sizing == Sizing::Equal,
        _ => false,
    }
}
