//! The grammar of the elements that only an op's format has.

use super::facts::Variable;
use super::grammar::{Branch, Defect, Node, Origin, State};
use super::to_grammar::{Lowering, Owner, empty_list};
use super::token::{self, Token};
use super::values::Shape;
use crate::lint::Lint;
use crate::ods::format::{Element, ElementKind, Values};
use crate::ods::{Arity, AttrKind, Member, Op, PropKind, ValueGroup};

impl<'m> Lowering<'_, 'm> {
    pub(super) fn op_element(&mut self, op: &'m Op, element: &Element) -> Vec<Node<'m>> {
        let origin = self.origin(element);
        match element.kind {
            ElementKind::Member { member, qualified } => {
                self.member(op, member, qualified, &origin)
            }
            ElementKind::AttrDict { with_keyword: false } => self.dictionary(&origin, "{", "{tag}"),
            ElementKind::AttrDict { with_keyword: true } => {
                self.dictionary(&origin, "attributes", "attributes {tag}")
            }
            ElementKind::PropDict => self.dictionary(&origin, "<", "<{...}>"),
            ElementKind::Operands => {
                all(op, (0..op.operands.len()).map(Member::Operand), &origin, Token::Value)
            }
            ElementKind::Regions => {
                all(op, (0..op.regions.len()).map(Member::Region), &origin, REGION)
            }
            ElementKind::Successors => {
                all(op, (0..op.successors.len()).map(Member::Successor), &origin, Token::Block)
            }
            ElementKind::Type { of, qualified } => self.types(op, of, qualified, &origin),
            ElementKind::FunctionalType { .. } => {
                vec![Node::text(&origin, &[Token::Literal("(")], "(...) -> i32")]
            }
            _ => Vec::new(),
        }
    }

    /// What the parser does on entering a group that starts with `first`, and on passing it by.
    pub(super) fn op_guard(
        &self,
        op: &'m Op,
        first: &Element,
        origin: &Origin,
    ) -> [Option<Node<'m>>; 2] {
        let ElementKind::Member { member, qualified } = first.kind else { return [None, None] };
        let (guard, is_stripped) = match (member, self.shape(op, member, qualified)) {
            (_, Some(shape)) => {
                (shape.guard, shape.is_stripped && matches!(member, Member::Attribute(_)))
            }
            (Member::Property(_), None) => (None, false),
            (_, None) => (Some(vec![first_token(op, member)]), false),
        };
        let Some(guard) = guard else { return [None, Some(Node::Hidden)] };
        let entered = if is_stripped {
            Node::Defect(Defect {
                lint: Lint::UnreadableFormat,
                span: origin.span,
                cause: format!(
                    "{} is printed in its short form, but at the start of a group the parser knows only the full one",
                    origin.name
                ),
                help: "start the group with a keyword".into(),
            })
        } else {
            Node::peek(origin, &guard, State::Present)
        };
        [Some(entered), Some(Node::peek(origin, &guard, State::Absent))]
    }

    pub(super) fn is_unit(&self, element: &Element) -> bool {
        let model = self.shapes.model;
        match (self.owner, &element.kind) {
            (Owner::Op(op), ElementKind::Member { member: Member::Attribute(index), .. }) => {
                model[op.attributes[*index].constraint].kind == AttrKind::Unit
            }
            (Owner::Op(op), ElementKind::Member { member: Member::Property(index), .. }) => {
                model[op.properties[*index].constraint].kind == PropKind::Unit
            }
            _ => false,
        }
    }

    /// That of an attribute, or of a property that C++ in its record does not read or write.
    fn shape(&self, op: &'m Op, member: Member, qualified: bool) -> Option<Shape<'m>> {
        match member {
            Member::Attribute(index) => {
                Some(self.shapes.attribute(op.dialect, op.attributes[index].constraint, qualified))
            }
            Member::Property(index) => {
                let constraint = &self.shapes.model[op.properties[index].constraint];
                let is_present = self.anchors.contains(&Variable::Member(member));
                (!constraint.has_own_syntax)
                    .then(|| self.shapes.property(&constraint.kind, is_present))
            }
            _ => None,
        }
    }

    fn member(
        &self,
        op: &'m Op,
        member: Member,
        qualified: bool,
        origin: &Origin,
    ) -> Vec<Node<'m>> {
        let variable = Variable::Member(member);
        match (member, self.shape(op, member, qualified)) {
            (Member::Attribute(index), Some(shape)) => {
                let constraint = &self.shapes.model[op.attributes[index].constraint];
                // An enum is printed from its value, which a default supplies.
                let has_value = matches!(constraint.kind, AttrKind::Enum(_))
                    && constraint.default_value.is_some();
                if !constraint.is_optional || has_value || self.owner.has_verifier() {
                    return shape.nodes(origin);
                }
                let defect = Node::Defect(Defect {
                    lint: Lint::UnreadableFormat,
                    span: origin.span,
                    cause: format!(
                        "{} is optional, but is printed even when it is absent",
                        origin.name
                    ),
                    help: "make it the anchor of an optional group of its own".into(),
                });
                let null = Node::text(origin, &[], "<<NULL ATTRIBUTE>>");
                vec![Node::when(variable, shape.nodes(origin), vec![null, defect])]
            }
            (_, Some(shape)) => shape.nodes(origin),
            (Member::Property(_), None) => vec![Node::Hidden],
            (_, None) => {
                let token = first_token(op, member);
                let name = op.name_of(member);
                let example = match (member, token) {
                    (_, Token::Value) => format!("%{name}"),
                    (_, Token::Block) => format!("^{name}"),
                    (Member::Operand(_), _) => format!("(%{name})"),
                    _ => "{...}".to_owned(),
                };
                let text = Node::text(origin, &[token], example);
                let (present, may_be_forbidden) = match arity(op, member) {
                    Arity::Single => return vec![text],
                    Arity::Optional => (vec![text], !self.anchors.is_empty()),
                    _ => (vec![text, Node::list_end(origin)], true),
                };
                // A verifier often wants a list not to be empty, or a group to be whole.
                let absent = if may_be_forbidden && op.has_verifier {
                    Node::Hidden
                } else {
                    Node::peek(origin, &[token], State::Absent)
                };
                vec![Node::when(variable, present, vec![absent])]
            }
        }
    }

    fn dictionary(&mut self, origin: &Origin, start: &'static str, example: &str) -> Vec<Node<'m>> {
        let (part, start) = ([self.part()], [Token::Literal(start)]);
        let absent = Branch::new(&part, false, vec![Node::peek(origin, &start, State::Absent)]);
        vec![Node::choice(
            absent,
            Branch::new(&part, true, vec![Node::text(origin, &start, example)]),
        )]
    }

    fn types(&self, op: &'m Op, of: Values, qualified: bool, origin: &Origin) -> Vec<Node<'m>> {
        let members: Vec<(Member, &ValueGroup)> = match of {
            Values::Operand(index) => vec![(Member::Operand(index), &op.operands[index])],
            Values::Result(index) => vec![(Member::Result(index), &op.results[index])],
            Values::Operands => (0..).map(Member::Operand).zip(&op.operands).collect(),
            Values::Results => (0..).map(Member::Result).zip(&op.results).collect(),
        };
        let Some(&(member, group)) = members.first() else { return Vec::new() };
        let is_whole = matches!(of, Values::Operands | Values::Results);
        // Only a type that is always there is printed without its dialect and mnemonic.
        let shape =
            self.shapes.ty(group.constraint, qualified || is_whole || group.arity.is_variable());
        let mut present = shape.nodes(origin);
        let absent = match group.arity {
            Arity::Single if !is_whole => return present,
            Arity::Optional if !is_whole => Node::peek(origin, token::TYPE, State::Absent),
            Arity::VariadicOfVariadic { .. } if !is_whole => {
                present = vec![
                    Node::text(origin, &[Token::Literal("(")], "(i32)"),
                    Node::list_end(origin),
                ];
                Node::peek(origin, &[Token::Literal("(")], State::Absent)
            }
            _ => {
                present.push(Node::list_end(origin));
                if members.iter().any(|(_, group)| group.arity == Arity::Single) {
                    return present;
                }
                empty_list(origin, &format!("`${}`", op.name_of(member)))
            }
        };
        let members: Vec<_> = members.iter().map(|&(member, _)| Variable::Member(member)).collect();
        vec![any_of(&members, present, absent)]
    }
}

const REGION: Token<'static> = Token::Literal("{");

/// The token that starts an operand, a region or a successor.
fn first_token(op: &Op, member: Member) -> Token<'static> {
    match (member, arity(op, member)) {
        (Member::Region(_), _) => REGION,
        (Member::Successor(_), _) => Token::Block,
        (_, Arity::VariadicOfVariadic { .. }) => Token::Literal("("),
        _ => Token::Value,
    }
}

pub(super) fn arity(op: &Op, member: Member) -> Arity {
    let of_blocks = |is_variadic| if is_variadic { Arity::Variadic } else { Arity::Single };
    match member {
        Member::Operand(index) => op.operands[index].arity,
        Member::Result(index) => op.results[index].arity,
        Member::Region(index) => of_blocks(op.regions[index].is_variadic),
        Member::Successor(index) => of_blocks(op.successors[index].is_variadic),
        Member::Attribute(_) | Member::Property(_) => Arity::Single,
    }
}

/// `operands`, `regions` or `successors`: one list of any length, however the op declares them.
fn all<'m>(
    op: &Op,
    members: impl Iterator<Item = Member> + Clone,
    origin: &Origin,
    token: Token<'m>,
) -> Vec<Node<'m>> {
    let example = if token == REGION { "{...}".to_owned() } else { token.example() };
    let present = vec![Node::text(origin, &[token], example), Node::list_end(origin)];
    if members.clone().any(|member| arity(op, member) == Arity::Single) {
        return present;
    }
    let absent = Node::peek(origin, &[token], State::Absent);
    let members: Vec<_> = members.map(Variable::Member).collect();
    if members.is_empty() {
        return vec![absent];
    }
    vec![any_of(&members, present, if op.has_verifier { Node::Hidden } else { absent })]
}

/// A choice by whether any of `variables` is present.
fn any_of<'m>(variables: &[Variable], present: Vec<Node<'m>>, absent: Node<'m>) -> Node<'m> {
    let certain = if variables.len() == 1 { variables } else { &[] };
    Node::choice(Branch::new(certain, true, present), Branch::new(variables, false, vec![absent]))
}
