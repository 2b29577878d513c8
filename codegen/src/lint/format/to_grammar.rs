//! From a format to its grammar: the structure that ops, attributes and types share.

use super::facts::Variable;
use super::grammar::{Branch, Defect, Name, Node, Origin, State};
use super::token::{Token, is_keyword};
use super::values::Shapes;
use crate::lint::Lint;
use crate::ods::format::{
    CustomArgumentKind, DataFormat, Element, ElementKind, OiClause, OpFormat, OptionalGroup,
    Values, Whitespace,
};
use crate::ods::{DataDef, Member, Op, PredShape, PredTrait, Trait, TraitKind};

/// Whose format it is.
#[derive(Clone, Copy)]
pub(super) enum Owner<'m> {
    Op(&'m Op),
    Data(&'m DataDef),
}

impl<'m> Owner<'m> {
    pub(super) fn name_of(self, variable: Variable) -> &'m str {
        match (self, variable) {
            (Owner::Op(op), Variable::Member(member)) => op.name_of(member),
            (Owner::Data(def), Variable::Parameter(index)) => &def.parameters[index].name,
            _ => "",
        }
    }

    /// Whether hand-written code may rule out some combinations of members.
    pub(super) fn has_verifier(self) -> bool {
        match self {
            Owner::Op(op) => {
                let is_free_form = |own: &Trait| {
                    matches!(
                        &own.kind,
                        TraitKind::Predicate(PredTrait { shape: PredShape::Other, .. })
                    )
                };
                op.has_verifier || op.has_region_verifier || op.traits.iter().any(is_free_form)
            }
            Owner::Data(def) => def.has_verifier,
        }
    }
}

pub(super) struct Lowering<'s, 'm> {
    pub shapes: &'s Shapes<'m>,
    pub owner: Owner<'m>,
    /// The anchors of the groups around the element being lowered.
    pub anchors: Vec<Variable>,
    parts: usize,
}

impl<'s, 'm> Lowering<'s, 'm> {
    pub(super) fn op(shapes: &'s Shapes<'m>, op: &'m Op, format: &'m OpFormat) -> Vec<Node<'m>> {
        Self { shapes, owner: Owner::Op(op), anchors: Vec::new(), parts: 0 }
            .sequence(&format.elements, None)
    }

    pub(super) fn data(
        shapes: &'s Shapes<'m>,
        def: &'m DataDef,
        format: &'m DataFormat,
    ) -> Vec<Node<'m>> {
        Self { shapes, owner: Owner::Data(def), anchors: Vec::new(), parts: 0 }
            .sequence(&format.elements, None)
    }

    /// A variable for a part of the format that has none.
    pub(super) fn part(&mut self) -> Variable {
        self.parts += 1;
        Variable::Part(self.parts)
    }

    /// The element `elided`, a unit that its group stands for, is not printed.
    fn sequence(&mut self, elements: &'m [Element], elided: Option<&Element>) -> Vec<Node<'m>> {
        let mut nodes = Vec::new();
        for (position, element) in elements.iter().enumerate() {
            if elided.is_some_and(|elided| std::ptr::eq(elided, element)) {
                continue;
            }
            match (&element.kind, self.owner) {
                (ElementKind::Literal(text), _) => {
                    nodes.push(Node::literal(element.span, text));
                    if is_keyword(text) && is_unspaced(&elements[position + 1..]) {
                        let tokens = [Token::Keyword, Token::Integer, Token::Float];
                        nodes.push(Node::peek(&self.origin(element), &tokens, State::Unspaced));
                    }
                }
                (ElementKind::Whitespace(_), _) => {}
                (ElementKind::Custom(_), _) => nodes.push(Node::Hidden),
                (ElementKind::Optional(group), _) => nodes.push(self.group(element, group)),
                (ElementKind::OiList(clauses), _) => nodes.extend(self.oilist(element, clauses)),
                (_, Owner::Op(op)) => nodes.extend(self.op_element(op, element)),
                (_, Owner::Data(def)) => nodes.extend(self.data_element(def, element)),
            }
        }
        nodes
    }

    fn group(&mut self, element: &Element, group: &'m OptionalGroup) -> Node<'m> {
        let anchor = group.anchor();
        let first =
            group.then.iter().find(|element| !matches!(element.kind, ElementKind::Whitespace(_)));
        let is_first = first.is_some_and(|first| std::ptr::eq(first, anchor));
        let elided = (!is_first && self.is_unit(anchor)).then_some(anchor);
        let (present, absent) = self.presence(std::slice::from_ref(anchor));

        let mut branch = |elements, is_anchored: bool| {
            let variables = if is_anchored { &present } else { &absent };
            let depth = self.anchors.len();
            self.anchors.extend(variables.iter().filter(|_| is_anchored));
            let nodes = self.sequence(elements, elided);
            self.anchors.truncate(depth);
            Branch::new(variables, is_anchored, nodes)
        };
        let mut then = branch(&group.then, !group.is_inverted);
        let mut otherwise = branch(&group.otherwise, group.is_inverted);

        if let Some(first) = first {
            let origin = match &first.kind {
                ElementKind::Literal(text) => {
                    Origin { span: element.span, name: Name::Group(text.clone()) }
                }
                _ => self.origin(first),
            };
            let [entered, passed] = match (&first.kind, self.owner) {
                (ElementKind::Literal(text), _) => {
                    [None, Some(Node::peek(&origin, &[Token::Literal(text)], State::Absent))]
                }
                (ElementKind::Custom(_), _) => [None, Some(Node::Hidden)],
                (_, Owner::Op(op)) => self.op_guard(op, first, &origin),
                (_, Owner::Data(def)) => [None, self.data_guard(def, first)],
            };
            // A verifier may see to it that the first element is there whenever the anchor is.
            then.nodes.splice(..0, entered.filter(|_| is_first || !self.owner.has_verifier()));
            otherwise.nodes.splice(..0, passed);
        }
        if group.is_inverted {
            Node::choice(then, otherwise)
        } else {
            Node::choice(otherwise, then)
        }
    }

    /// The printer writes the clauses in order, and the parser tries every keyword after each.
    fn oilist(&mut self, element: &Element, clauses: &'m [OiClause]) -> Vec<Node<'m>> {
        let mut nodes = Vec::new();
        for clause in clauses {
            let (present, absent) = self.presence(&clause.elements);
            let elided = match &clause.elements[..] {
                [only] if self.is_unit(only) => Some(only),
                _ => None,
            };
            let mut printed = vec![Node::literal(clause.keyword.span, &clause.keyword)];
            let depth = self.anchors.len();
            self.anchors.extend(&present);
            printed.extend(self.sequence(&clause.elements, elided));
            self.anchors.truncate(depth);
            nodes.push(Node::choice(
                Branch::new(&absent, false, Vec::new()),
                Branch::new(&present, true, printed),
            ));
        }
        let keywords: Vec<_> =
            clauses.iter().map(|clause| Token::Literal(&clause.keyword)).collect();
        nodes.push(Node::peek(&self.origin(element), &keywords, State::Finished));
        nodes
    }

    /// What is certainly present when any variable of `elements` is, and what is absent when none is.
    fn presence(&mut self, elements: &[Element]) -> (Vec<Variable>, Vec<Variable>) {
        let mut absent = Vec::new();
        crate::ods::format::walk(elements, &mut |element| absent.extend(variables(element)));
        let is_alone = absent.iter().all(|variable| *variable == absent[0]);
        let mut present = if is_alone { absent.clone() } else { Vec::new() };
        let part = self.part();
        present.push(part);
        absent.push(part);
        (present, absent)
    }

    pub(super) fn origin(&self, element: &Element) -> Origin {
        let variable =
            || variables(element).first().map_or("", |&variable| self.owner.name_of(variable));
        let span = element.span;
        let name = match &element.kind {
            ElementKind::Literal(text) => {
                return Origin { span, name: Name::Literal(text.clone()) };
            }
            ElementKind::Member { .. } | ElementKind::Parameter { .. } => {
                format!("${}", variable())
            }
            ElementKind::AttrDict { with_keyword: false } => {
                return Origin { span, name: Name::AttrDict };
            }
            ElementKind::AttrDict { with_keyword: true } => "attr-dict-with-keyword".into(),
            ElementKind::PropDict => "prop-dict".into(),
            ElementKind::Operands => "operands".into(),
            ElementKind::Regions => "regions".into(),
            ElementKind::Successors => "successors".into(),
            ElementKind::Type { of: Values::Operands, .. } => "type(operands)".into(),
            ElementKind::Type { of: Values::Results, .. } => "type(results)".into(),
            ElementKind::Type { .. } => format!("type(${})", variable()),
            ElementKind::FunctionalType { .. } => "functional-type".into(),
            ElementKind::Custom(custom) => format!("custom<{}>", custom.name),
            ElementKind::OiList(_) => "oilist".into(),
            ElementKind::Params(_) => "params".into(),
            ElementKind::Struct(_) => "struct".into(),
            ElementKind::Whitespace(_) | ElementKind::Optional(_) => "(...)?".into(),
        };
        Origin { span, name: Name::Element(name) }
    }
}

/// Whether `rest` starts with the empty literal and then something that is always printed.
fn is_unspaced(rest: &[Element]) -> bool {
    let [space, next, ..] = rest else { return false };
    matches!(space.kind, ElementKind::Whitespace(Whitespace::None))
        && matches!(
            next.kind,
            ElementKind::Literal(_)
                | ElementKind::Member { .. }
                | ElementKind::Parameter { .. }
                | ElementKind::Type { .. }
        )
}

/// The variables that an element prints, or prints the types of. Those of nested elements do not count.
pub(super) fn variables(element: &Element) -> Vec<Variable> {
    let typed = |values: &Values| match *values {
        Values::Operand(index) => Some(Variable::Member(Member::Operand(index))),
        Values::Result(index) => Some(Variable::Member(Member::Result(index))),
        Values::Operands | Values::Results => None,
    };
    match &element.kind {
        ElementKind::Member { member, .. } => vec![Variable::Member(*member)],
        ElementKind::Parameter { index, .. } => vec![Variable::Parameter(*index)],
        ElementKind::Params(indices) => {
            indices.iter().map(|&index| Variable::Parameter(index)).collect()
        }
        ElementKind::Type { of, .. } => typed(of).into_iter().collect(),
        ElementKind::FunctionalType { inputs, results } => {
            typed(inputs).into_iter().chain(typed(results)).collect()
        }
        ElementKind::Custom(custom) => {
            (custom.arguments.iter().filter(|argument| !argument.is_ref))
                .filter_map(|argument| match &argument.kind {
                    CustomArgumentKind::Member(member) => Some(Variable::Member(*member)),
                    CustomArgumentKind::Parameter(index) => Some(Variable::Parameter(*index)),
                    CustomArgumentKind::Type(values) => typed(values),
                    _ => None,
                })
                .collect()
        }
        _ => Vec::new(),
    }
}

/// The place where a list that is empty should have had its first element.
pub(super) fn empty_list(origin: &Origin, anchor: &str) -> Node<'static> {
    Node::Defect(Defect {
        lint: Lint::UnreadableEmptyList,
        span: origin.span,
        cause: format!("{} is empty, but the parser wants at least one element", origin.name),
        help: format!("put it in an optional group whose anchor is {anchor}"),
    })
}
