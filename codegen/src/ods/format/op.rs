//! Reads an op's format: resolves its variables and tracks what it binds.

use opgen_tablegen::Diagnostic;
use opgen_tablegen::tooling::Fix;
use rustc_hash::FxHashMap;

use super::read::{Reader, Report, cpp_argument, read_all};
use super::syntax::{Node, NodeKind};
use super::*;
use crate::ods::{Arity, Finding, FindingKind, Model, Op, Syntax};

/// `op` is complete but for its syntax.
pub(in crate::ods) fn read_op_format(
    written: opgen_tablegen::Text<'_>,
    model: &Model,
    op: &Op,
    findings: &mut Vec<Finding>,
) -> Syntax<OpFormat> {
    let (report, nodes) = Report::start(written, &op.def, findings);
    let mut reader = OpReader { model, op, report, bound: FxHashMap::default() };
    let format = reader.elements(&nodes).and_then(|elements| reader.finish(elements));
    format.map_or(Syntax::Invalid(reader.report.source), Syntax::Declarative)
}

/// Something that the parser learns from exactly one place in the format.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Binding {
    Member(Member),
    Type(Values),
    Operands,
    Regions,
    Successors,
    AttrDict,
    PropDict,
}

impl Binding {
    /// The directive that binds this along with all of its kind.
    fn whole(self) -> Option<Binding> {
        match self {
            Binding::Member(Member::Operand(_)) => Some(Binding::Operands),
            Binding::Member(Member::Region(_)) => Some(Binding::Regions),
            Binding::Member(Member::Successor(_)) => Some(Binding::Successors),
            Binding::Type(Values::Operand(_)) => Some(Binding::Type(Values::Operands)),
            Binding::Type(Values::Result(_)) => Some(Binding::Type(Values::Results)),
            _ => None,
        }
    }
}

pub(super) struct OpReader<'a> {
    pub model: &'a Model,
    pub op: &'a Op,
    pub report: Report<'a>,
    pub bound: FxHashMap<Binding, Span>,
}

impl<'a> Reader<'a> for OpReader<'a> {
    fn report(&mut self) -> &mut Report<'a> {
        &mut self.report
    }

    fn element(&mut self, node: &Node<'_>) -> Option<ElementKind> {
        let span = node.span;
        let mut directive = |binding, kind| {
            self.bind(binding, span, false);
            Some(kind)
        };
        match &node.kind {
            NodeKind::Word("attr-dict") => {
                directive(Binding::AttrDict, ElementKind::AttrDict { with_keyword: false })
            }
            NodeKind::Word("attr-dict-with-keyword") => {
                directive(Binding::AttrDict, ElementKind::AttrDict { with_keyword: true })
            }
            NodeKind::Word("prop-dict") => directive(Binding::PropDict, ElementKind::PropDict),
            NodeKind::Word("operands") => directive(Binding::Operands, ElementKind::Operands),
            NodeKind::Word("regions") => directive(Binding::Regions, ElementKind::Regions),
            NodeKind::Word("successors") => directive(Binding::Successors, ElementKind::Successors),
            NodeKind::Literal(text) => self.report.literal(span, text),
            NodeKind::Variable(name) => Some(ElementKind::Member {
                member: self.variable(span, name, false)?,
                qualified: false,
            }),
            NodeKind::Call("type", arguments) => {
                let [of] = self.report.arguments(node, arguments)?;
                Some(ElementKind::Type { of: self.values(of, false)?, qualified: false })
            }
            NodeKind::Call("functional-type", arguments) => {
                let [inputs, results] = self.report.arguments(node, arguments)?;
                let (inputs, results) = (self.values(inputs, false), self.values(results, false));
                Some(ElementKind::FunctionalType { inputs: inputs?, results: results? })
            }
            NodeKind::Call("qualified", arguments) => {
                let [inner] = self.report.arguments(node, arguments)?;
                match self.element(inner)? {
                    ElementKind::Type { of, .. } => Some(ElementKind::Type { of, qualified: true }),
                    ElementKind::Member { member: member @ Member::Attribute(_), .. } => {
                        Some(ElementKind::Member { member, qualified: true })
                    }
                    _ => self.report.misplaced(inner, IN_QUALIFIED),
                }
            }
            NodeKind::Custom(name, arguments) => self.custom(name, arguments),
            NodeKind::Group { then, otherwise } => self.group(span, then, otherwise),
            NodeKind::OiList(clauses) => {
                Some(ElementKind::OiList(read_all(clauses, |clause| self.oi_clause(clause))?))
            }
            NodeKind::Word("results") => {
                self.report.misplaced(node, "outside `type` and `functional-type`")
            }
            NodeKind::Call("ref", _) | NodeKind::String(_) => {
                self.report.misplaced(node, "outside the arguments of `custom`")
            }
            NodeKind::Word(_) | NodeKind::Call(..) => {
                self.report.misplaced(node, "in the format of an op")
            }
        }
    }

    fn custom_argument(&mut self, node: &Node<'_>, is_ref: bool) -> Option<CustomArgument> {
        let span = node.span;
        let mut directive = |binding, kind| {
            self.bind(binding, span, is_ref);
            kind
        };
        let kind = match &node.kind {
            NodeKind::Word("attr-dict" | "attr-dict-with-keyword") => {
                directive(Binding::AttrDict, CustomArgumentKind::AttrDict)
            }
            NodeKind::Word("prop-dict") if !is_ref => {
                directive(Binding::PropDict, CustomArgumentKind::PropDict)
            }
            NodeKind::Word("operands") if is_ref => {
                directive(Binding::Operands, CustomArgumentKind::Operands)
            }
            NodeKind::Word("regions") if is_ref => {
                directive(Binding::Regions, CustomArgumentKind::Regions)
            }
            NodeKind::Word("successors") if is_ref => {
                directive(Binding::Successors, CustomArgumentKind::Successors)
            }
            NodeKind::Variable(name) => {
                CustomArgumentKind::Member(self.variable(span, name, is_ref)?)
            }
            NodeKind::String(escaped) if !is_ref => cpp_argument(escaped, span),
            NodeKind::Call("type", arguments) => {
                let [of] = self.report.arguments(node, arguments)?;
                match self.values(of, is_ref)? {
                    Values::Operands | Values::Results if !is_ref => {
                        return self.report.misplaced(
                            of,
                            "in a `type` in `custom`, which takes one operand or result",
                        );
                    }
                    values => CustomArgumentKind::Type(values),
                }
            }
            NodeKind::Call("ref", arguments) if !is_ref => {
                let [inner] = self.report.arguments(node, arguments)?;
                return Some(CustomArgument { span, ..self.custom_argument(inner, true)? });
            }
            // It is allowed, though the directive alone decides how its arguments look.
            NodeKind::Call("qualified", arguments) => {
                let [inner] = self.report.arguments(node, arguments)?;
                let argument = self.custom_argument(inner, is_ref)?;
                let fits = matches!(
                    argument.kind,
                    CustomArgumentKind::Type(_) | CustomArgumentKind::Member(Member::Attribute(_))
                );
                return if fits && argument.is_ref == is_ref {
                    Some(argument)
                } else {
                    self.report.misplaced(inner, IN_QUALIFIED)
                };
            }
            _ => {
                return self.report.misplaced(
                    node,
                    if is_ref { "in `ref`" } else { "in the arguments of `custom`" },
                );
            }
        };
        Some(CustomArgument { span, is_ref, kind })
    }

    fn check_group(&mut self, span: Span, group: &OptionalGroup) {
        self.check_branches(span, group);
    }
}

impl OpReader<'_> {
    fn finish(&mut self, elements: Vec<Element>) -> Option<OpFormat> {
        // What a faulty format lacks is mostly a consequence of the fault.
        if self.report.is_refused {
            return None;
        }
        self.check_ambiguities(&elements);
        self.check_coverage();
        let (operand_types, result_types) = self.type_sources();

        let op = self.op;
        let is_bound = |member| self.bound.contains_key(&Binding::Member(member));
        let is_counted = |sizes| {
            let mut operands = op.operands.iter().enumerate();
            operands.any(|(i, operand)| {
                operand.arity == Arity::VariadicOfVariadic { sizes } && is_bound(Member::Operand(i))
            })
        };
        (!self.report.is_refused).then(|| OpFormat {
            source: self.report.source.clone(),
            elements,
            operand_types,
            result_types,
            bound_attributes: (0..op.attributes.len())
                .filter(|&i| is_bound(Member::Attribute(i)) || is_counted(i))
                .collect(),
            bound_properties: (0..op.properties.len())
                .filter(|&i| is_bound(Member::Property(i)))
                .collect(),
            has_prop_dict: self.bound.contains_key(&Binding::PropDict),
        })
    }

    fn oi_clause(&mut self, nodes: &[Node<'_>]) -> Option<OiClause> {
        let mut elements = self.elements(nodes)?;
        let first = elements.remove(0);
        let ElementKind::Literal(keyword) = first.kind else {
            let message = "a clause of an `oilist` must start with a keyword, not with whitespace";
            return self.report.refuse(FindingKind::FormatOptionalGroup, first.span, message);
        };
        self.check_oi_clause(&elements);
        Some(OiClause { keyword: Text::new(&keyword, first.span), elements })
    }

    fn member(&mut self, span: Span, name: &str) -> Option<Member> {
        let member = self.op.member(name);
        if member.is_none() {
            let known = self.op.members().map(|(_, name)| name.as_str());
            self.report.unknown_variable(
                span,
                name,
                "argument, result, region or successor",
                known,
            );
        }
        member
    }

    /// A variable that stands for the member itself, not for its type.
    fn variable(&mut self, span: Span, name: &str, is_ref: bool) -> Option<Member> {
        let member = self.member(span, name)?;
        if let Member::Result(_) = member {
            let diagnostic = Diagnostic::error(
                span,
                format!("a format can spell only the type of the result `{name}`"),
            )
            .with_note(None, format!("help: write `type(${name})`"))
            .with_fix(Fix::guess(span, format!("${name}"), format!("type(${name})")));
            self.report.add(FindingKind::FormatMisplacedElement, diagnostic);
            return None;
        }
        self.bind(Binding::Member(member), span, is_ref);
        Some(member)
    }

    /// The argument of `type` or `functional-type`.
    fn values(&mut self, node: &Node<'_>, is_ref: bool) -> Option<Values> {
        const PLACE: &str =
            "in a type directive, which takes an operand, a result, `operands` or `results`";
        let values = match node.kind {
            NodeKind::Word("operands") => Values::Operands,
            NodeKind::Word("results") => Values::Results,
            NodeKind::Variable(name) => match self.member(node.span, name)? {
                Member::Operand(i) => Values::Operand(i),
                Member::Result(i) => Values::Result(i),
                member => {
                    let message = format!("the {} `{name}` cannot stand {PLACE}", member.noun());
                    return self.report.refuse(
                        FindingKind::FormatMisplacedElement,
                        node.span,
                        message,
                    );
                }
            },
            _ => return self.report.misplaced(node, PLACE),
        };
        self.bind(Binding::Type(values), node.span, is_ref);
        Some(values)
    }

    /// Records that `span` binds something, or checks that it is bound if `span` only refers to it.
    fn bind(&mut self, binding: Binding, span: Span, is_ref: bool) {
        if is_ref {
            // `type(operands)` gives each operand its type, but `operands` does not tell them apart.
            let is_bound = if let Binding::Type(_) = binding {
                self.covers(binding)
            } else {
                self.bound.contains_key(&binding)
            };
            if !is_bound {
                self.report.unbound_reference(&self.describe(binding), span);
            }
            return;
        }
        let overlaps = self.bound.iter().filter(|(other, _)| {
            **other == binding || other.whole() == Some(binding) || binding.whole() == Some(**other)
        });
        if let Some((&other, &first)) = overlaps.min_by_key(|(_, span)| **span) {
            let part = if other.whole().is_some() { other } else { binding };
            self.report.bound_twice(&self.describe(part), span, first);
        }
        self.bound.entry(binding).or_insert(span);
    }

    /// Whether something is bound, by itself or with all of its kind.
    pub(super) fn covers(&self, binding: Binding) -> bool {
        self.bound.contains_key(&binding)
            || binding.whole().is_some_and(|whole| self.bound.contains_key(&whole))
    }

    pub(super) fn describe(&self, binding: Binding) -> String {
        match binding {
            Binding::Member(member) => self.describe_member(member),
            Binding::Type(Values::Operand(i)) => {
                format!("the type of {}", self.describe_member(Member::Operand(i)))
            }
            Binding::Type(Values::Result(i)) => {
                format!("the type of {}", self.describe_member(Member::Result(i)))
            }
            Binding::Type(Values::Operands) => "`type(operands)`".to_owned(),
            Binding::Type(Values::Results) => "`type(results)`".to_owned(),
            Binding::Operands => "`operands`".to_owned(),
            Binding::Regions => "`regions`".to_owned(),
            Binding::Successors => "`successors`".to_owned(),
            Binding::AttrDict => "`attr-dict`".to_owned(),
            Binding::PropDict => "`prop-dict`".to_owned(),
        }
    }

    pub(super) fn describe_member(&self, member: Member) -> String {
        let (Member::Operand(i)
        | Member::Result(i)
        | Member::Attribute(i)
        | Member::Property(i)
        | Member::Region(i)
        | Member::Successor(i)) = member;
        match self.op.name_of(member).as_str() {
            "" => format!("{} #{i}", member.noun()),
            name => format!("{} `{name}`", member.noun()),
        }
    }
}

const IN_QUALIFIED: &str = "in `qualified`, which takes an attribute or `type(...)`";
