//! What may stand in the optional groups and `oilist`s of an op's format.

use opgen_tablegen::Diagnostic;

use super::op::OpReader;
use super::*;
use crate::ods::FindingKind;

const GROUP: &str = "an optional group";

impl OpReader<'_> {
    pub(super) fn check_branches(&mut self, span: Span, group: &OptionalGroup) {
        for (i, element) in group.then.iter().enumerate() {
            self.check_in_group(element, !group.is_inverted && i == group.anchor);
        }
        for (i, element) in group.otherwise.iter().enumerate() {
            // An anchor here may be required: it is then always there. But it must be something.
            let is_anchor = group.is_inverted && i == group.anchor && is_inert(element);
            self.check_in_group(element, is_anchor);
        }
        self.report.check_first_element(span, group);
    }

    fn check_in_group(&mut self, element: &Element, is_anchor: bool) {
        let span = element.span;
        match &element.kind {
            ElementKind::Member { member, .. } => {
                self.check_member_in_group(*member, span, is_anchor)
            }
            ElementKind::Type { of, .. } => self.check_values(*of, span),
            ElementKind::FunctionalType { inputs, results } => {
                self.check_values(*inputs, span);
                self.check_values(*results, span);
            }
            ElementKind::Custom(custom) => {
                for argument in
                    custom.arguments.iter().filter(|argument| is_anchor && !argument.is_ref)
                {
                    match argument.kind {
                        CustomArgumentKind::Member(member) => {
                            self.check_member_in_group(member, argument.span, true)
                        }
                        CustomArgumentKind::Type(values) => {
                            self.check_values(values, argument.span)
                        }
                        _ => self.refuse(
                            argument.span,
                            "a `custom` that is an anchor takes only variables, types and `ref`s",
                        ),
                    }
                }
            }
            _ if is_inert(element) && is_anchor => {
                self.refuse(
                    span,
                    "the anchor of an optional group must be a variable, a type or `custom`",
                );
            }
            _ if is_inert(element) => {}
            _ => self.refuse(span, "this directive cannot stand in an optional group"),
        }
    }

    fn check_member_in_group(&mut self, member: Member, span: Span, is_anchor: bool) {
        match member {
            Member::Attribute(_) | Member::Property(_) if !is_anchor => {}
            Member::Attribute(_) => {
                self.check_may_be_absent(member, span, "anchor an optional group")
            }
            Member::Property(i) => {
                self.check_may_be_absent(member, span, "anchor an optional group");
                if !self.model[self.op.properties[i].constraint].has_optional_parser {
                    let what = self.describe_member(member);
                    self.refuse(
                        span,
                        format!("{what} has no `optionalParser`, so it cannot anchor {GROUP}"),
                    );
                }
            }
            _ => self.check_may_be_absent(member, span, "stand in an optional group"),
        }
    }

    fn check_values(&mut self, values: Values, span: Span) {
        match values {
            Values::Operand(i) => self.check_member_in_group(Member::Operand(i), span, false),
            Values::Result(i) => self.check_member_in_group(Member::Result(i), span, false),
            Values::Operands | Values::Results => {
                self.refuse(
                    span,
                    format!("the types of all operands or results cannot stand in {GROUP}"),
                );
            }
        }
    }

    pub(super) fn check_oi_clause(&mut self, elements: &[Element]) {
        let mut members = Vec::new();
        walk(elements, &mut |element| match &element.kind {
            ElementKind::Member { member, .. } => members.push((*member, element.span)),
            ElementKind::FunctionalType { inputs, results } => {
                members.extend([inputs, results].into_iter().filter_map(|values| match *values {
                    Values::Operand(i) => Some((Member::Operand(i), element.span)),
                    Values::Result(i) => Some((Member::Result(i), element.span)),
                    Values::Operands | Values::Results => None,
                }));
            }
            ElementKind::Custom(custom) => {
                members.extend(custom.arguments.iter().filter_map(
                    |argument| match argument.kind {
                        CustomArgumentKind::Member(member) if !argument.is_ref => {
                            Some((member, argument.span))
                        }
                        _ => None,
                    },
                ));
            }
            _ => {}
        });
        for (member, span) in members {
            self.check_may_be_absent(member, span, "stand in an `oilist`");
        }
    }

    /// `action` follows "cannot".
    fn check_may_be_absent(&mut self, member: Member, span: Span, action: &str) {
        let (model, op) = (self.model, self.op);
        let wrappers = match member {
            Member::Operand(i) if !op.operands[i].arity.is_variable() => "`Optional` or `Variadic`",
            Member::Result(i) if !op.results[i].arity.is_variable() => "`Optional` or `Variadic`",
            Member::Attribute(i) if !model[op.attributes[i].constraint].may_be_omitted() => {
                "`OptionalAttr` or `DefaultValuedAttr`"
            }
            Member::Property(i) if model[op.properties[i].constraint].default_value.is_none() => {
                "`OptionalProp` or `DefaultValuedProp`"
            }
            Member::Successor(_) => {
                return self.refuse(span, format!("a successor cannot {action}"));
            }
            _ => return,
        };
        let message =
            format!("{} is required, so it cannot {action}", self.describe_member(member));
        let diagnostic = Diagnostic::error(span, message)
            .with_note(op.name_of(member).span, "it is declared here")
            .with_note(None, format!("help: declare it with {wrappers}"));
        self.report.add(FindingKind::FormatOptionalGroup, diagnostic);
    }

    fn refuse(&mut self, span: Span, message: impl Into<String>) {
        self.report.add(FindingKind::FormatOptionalGroup, Diagnostic::error(span, message));
    }
}

/// Whether an element has no value of its own that could be present or absent.
fn is_inert(element: &Element) -> bool {
    matches!(
        element.kind,
        ElementKind::Literal(_) | ElementKind::Whitespace(_) | ElementKind::Optional(_)
    )
}
