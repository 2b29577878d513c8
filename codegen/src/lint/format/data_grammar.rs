//! The grammar of the elements that only the format of an attribute or type has.

use super::facts::Variable;
use super::grammar::{Branch, Defect, Name, Node, Origin, State};
use super::to_grammar::{Lowering, empty_list, variables};
use super::token::Token;
use crate::lint::Lint;
use crate::ods::cpp::CppType;
use crate::ods::format::{Element, ElementKind};
use crate::ods::{DataDef, Span};

impl<'m> Lowering<'_, 'm> {
    pub(super) fn data_element(&mut self, def: &'m DataDef, element: &'m Element) -> Vec<Node<'m>> {
        match &element.kind {
            &ElementKind::Parameter { index, qualified } => {
                let present = self.value(def, index, qualified, element.span);
                if !def.parameters[index].is_optional() {
                    return present;
                }
                vec![Node::when(
                    Variable::Parameter(index),
                    present,
                    vec![self.absence(def, index, element.span)],
                )]
            }
            ElementKind::Params(indices) => self.params(def, element, indices),
            ElementKind::Struct(fields) => self.fields(def, element, fields),
            _ => Vec::new(),
        }
    }

    /// What the parser does on passing by a group that starts with `first`.
    pub(super) fn data_guard(&self, def: &'m DataDef, first: &Element) -> Option<Node<'m>> {
        match &first.kind {
            ElementKind::Parameter { index, .. } => Some(self.absence(def, *index, first.span)),
            ElementKind::Params(indices) => Some(self.absence(def, *indices.first()?, first.span)),
            _ => Some(Node::peek(&self.origin(first), &[Token::Keyword], State::Absent)),
        }
    }

    /// A parameter that is printed.
    fn value(&self, def: &'m DataDef, index: usize, qualified: bool, span: Span) -> Vec<Node<'m>> {
        let parameter = &def.parameters[index];
        let origin = parameter_origin(def, index, span);
        match self.shapes.parameter(def, parameter, qualified) {
            None => vec![Node::Hidden],
            Some((shape, CppType::List(_))) if !parameter.is_optional() => {
                let empty = empty_list(&origin, "the parameter, as an `OptionalArrayRefParameter`");
                vec![Node::when(Variable::Parameter(index), shape.nodes(&origin), vec![empty])]
            }
            Some((shape, _)) => shape.nodes(&origin),
        }
    }

    /// The place where the parser reads a parameter that the printer has left out.
    fn absence(&self, def: &'m DataDef, index: usize, span: Span) -> Node<'m> {
        let origin = parameter_origin(def, index, span);
        match self
            .shapes
            .parameter(def, &def.parameters[index], false)
            .map(|(shape, _)| shape.guard)
        {
            Some(Some(guard)) => Node::peek(&origin, &guard, State::Absent),
            Some(None) if !def.has_verifier => Node::Defect(Defect {
                lint: Lint::UnreadableFormat,
                span,
                cause: format!(
                    "{} is left out when it has its default, but the parser requires it",
                    origin.name
                ),
                help: "put it in an optional group that starts with a literal, or in a `struct`"
                    .into(),
            }),
            _ => Node::Hidden,
        }
    }

    /// The parser reads the parameters by position, and stops at a missing comma if the rest are optional.
    fn params(&mut self, def: &'m DataDef, element: &Element, indices: &[usize]) -> Vec<Node<'m>> {
        let origin = self.origin(element);
        let mut nodes = Vec::new();
        for (position, &index) in indices.iter().enumerate() {
            let rest = &indices[position + 1..];
            let mut present = self.value(def, index, false, element.span);
            present.extend(separator(def, &origin, rest, !rest.is_empty()));
            if !def.parameters[index].is_optional() {
                nodes.extend(present);
                continue;
            }
            let absence = self.absence(def, index, element.span);
            let absent = match rest {
                _ if position == 0
                    || rest.iter().any(|&later| !def.parameters[later].is_optional()) =>
                {
                    vec![absence]
                }
                [next, ..] => {
                    vec![Node::when(Variable::Parameter(*next), vec![absence], Vec::new())]
                }
                [] => Vec::new(),
            };
            nodes.push(Node::when(Variable::Parameter(index), present, absent));
        }
        nodes
    }

    /// If a field is optional, the parser reads fields for as long as commas follow them.
    fn fields(
        &mut self,
        def: &'m DataDef,
        element: &Element,
        fields: &'m [Element],
    ) -> Vec<Node<'m>> {
        let origin = self.origin(element);
        let (fields, indices): (Vec<&Element>, Vec<usize>) = fields
            .iter()
            .filter_map(|field| match variables(field)[..] {
                [Variable::Parameter(index), ..] => Some((field, index)),
                _ => None,
            })
            .unzip();
        let optional = indices.iter().filter(|&&index| def.parameters[index].is_optional());
        let optional: Vec<_> = optional.map(|&index| Variable::Parameter(index)).collect();

        let mut nodes = Vec::new();
        for (position, (field, &index)) in fields.iter().zip(&indices).enumerate() {
            let parameter = &def.parameters[index];
            let key = format!("{} =", parameter.name);
            let key_origin =
                Origin { span: field.span, name: Name::Literal(parameter.name.to_string()) };
            let mut present =
                vec![Node::text(&key_origin, &[Token::Literal(&parameter.name)], key)];
            present.extend(match field.kind {
                ElementKind::Parameter { qualified, .. } => {
                    self.value(def, index, qualified, field.span)
                }
                _ => vec![Node::Hidden],
            });
            present.extend(separator(def, &origin, &indices[position + 1..], !optional.is_empty()));
            if parameter.is_optional() {
                let variable = [Variable::Parameter(index)];
                nodes.push(Node::choice(
                    Branch::new(&variable, false, Vec::new()),
                    Branch::new(&variable, true, present),
                ));
            } else {
                nodes.extend(present);
            }
        }
        if optional.len() == indices.len() {
            let nothing = Branch::new(
                &optional,
                false,
                vec![Node::peek(&origin, &[Token::Keyword], State::Absent)],
            );
            return vec![Node::choice(nothing, Branch::new(&[self.part()], true, nodes))];
        }
        nodes
    }
}

fn parameter_origin(def: &DataDef, index: usize, span: Span) -> Origin {
    Origin { span, name: Name::Element(format!("${}", def.parameters[index].name)) }
}

/// The comma after a parameter, which is printed if one of `rest` is. With `is_sought`, the parser
/// looks for it even where it is not.
fn separator(def: &DataDef, list: &Origin, rest: &[usize], is_sought: bool) -> Vec<Node<'static>> {
    let end = Vec::from_iter(is_sought.then(|| Node::list_end(list)));
    let origin = Origin { span: list.span, name: Name::Separator };
    let comma = || vec![Node::text(&origin, &[Token::Literal(",")], ",")];
    if rest.iter().any(|&later| !def.parameters[later].is_optional()) {
        return comma();
    }
    rest.iter().rfold(end, |otherwise, &later| {
        let later = [Variable::Parameter(later)];
        vec![Node::choice(
            Branch::new(&later, false, otherwise),
            Branch::new(&later, true, comma()),
        )]
    })
}
