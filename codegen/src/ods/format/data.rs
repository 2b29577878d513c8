//! Reads the format of an attribute or a type.

use opgen_tablegen::Diagnostic;

use super::read::{Reader, Report, cpp_argument, read_all};
use super::syntax::{Node, NodeKind};
use super::*;
use crate::ods::{DataDef, Finding, FindingKind, Parameter, Syntax};

/// `def` is complete but for its syntax.
pub(in crate::ods) fn read_data_format(
    written: opgen_tablegen::Text<'_>,
    def: &DataDef,
    findings: &mut Vec<Finding>,
) -> Syntax<DataFormat> {
    let (report, nodes) = Report::start(written, &def.def, findings);
    let mut reader =
        DataReader { parameters: &def.parameters, report, bound: vec![None; def.parameters.len()] };
    let format = reader.elements(&nodes).and_then(|elements| reader.finish(elements));
    format.map_or(Syntax::Invalid(reader.report.source), Syntax::Declarative)
}

struct DataReader<'a> {
    parameters: &'a [Parameter],
    report: Report<'a>,
    /// Where each parameter is bound.
    bound: Vec<Option<Span>>,
}

impl<'a> Reader<'a> for DataReader<'a> {
    fn report(&mut self) -> &mut Report<'a> {
        &mut self.report
    }

    fn element(&mut self, node: &Node<'_>) -> Option<ElementKind> {
        let span = node.span;
        match &node.kind {
            NodeKind::Literal(text) => self.report.literal(span, text),
            NodeKind::Variable(name) => Some(ElementKind::Parameter {
                index: self.variable(span, name, false)?,
                qualified: false,
            }),
            NodeKind::Word("params") => Some(ElementKind::Params(self.bind_all(span))),
            NodeKind::Call("struct", fields) => self.fields(fields).map(ElementKind::Struct),
            NodeKind::Call("qualified", arguments) => {
                let [inner] = self.report.arguments(node, arguments)?;
                match self.element(inner)? {
                    ElementKind::Parameter { index, .. } => {
                        Some(ElementKind::Parameter { index, qualified: true })
                    }
                    _ => self.report.misplaced(inner, IN_QUALIFIED),
                }
            }
            NodeKind::Custom(name, arguments) => self.custom(name, arguments),
            NodeKind::Group { then, otherwise } => self.group(span, then, otherwise),
            NodeKind::Call("ref", _) | NodeKind::String(_) => {
                self.report.misplaced(node, "outside the arguments of `custom`")
            }
            NodeKind::Word(_) | NodeKind::Call(..) | NodeKind::OiList(_) => {
                self.report.misplaced(node, "in the format of an attribute or a type")
            }
        }
    }

    fn custom_argument(&mut self, node: &Node<'_>, is_ref: bool) -> Option<CustomArgument> {
        let span = node.span;
        let kind = match &node.kind {
            NodeKind::Variable(name) => {
                CustomArgumentKind::Parameter(self.variable(span, name, is_ref)?)
            }
            NodeKind::String(escaped) if !is_ref => cpp_argument(escaped, span),
            NodeKind::Call("ref", arguments) if !is_ref => {
                let [inner] = self.report.arguments(node, arguments)?;
                return Some(CustomArgument { span, ..self.custom_argument(inner, true)? });
            }
            // It is allowed, though the directive alone decides how its arguments look.
            NodeKind::Call("qualified", arguments) => {
                let [inner] = self.report.arguments(node, arguments)?;
                let argument = self.custom_argument(inner, is_ref)?;
                let fits = matches!(argument.kind, CustomArgumentKind::Parameter(_))
                    && argument.is_ref == is_ref;
                return if fits {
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
        for (index, span) in group.then.iter().chain(&group.otherwise).flat_map(bound_by) {
            let parameter = &self.parameters[index];
            if !parameter.is_optional() {
                let message = format!(
                    "parameter `{}` is required, so it cannot stand in an optional group",
                    parameter.name
                );
                let diagnostic = Diagnostic::error(span, message)
                    .with_note(parameter.name.span, "it is declared here")
                    .with_note(
                        None,
                        "help: declare it with `OptionalParameter` or `DefaultValuedParameter`",
                    );
                self.report.add(FindingKind::FormatOptionalGroup, diagnostic);
            }
        }
        let anchor = group.anchor();
        if bound_by(anchor).is_empty() {
            let diagnostic = Diagnostic::error(
                anchor.span,
                "the anchor of an optional group must bind a parameter",
            );
            self.report.add(FindingKind::FormatOptionalGroup, diagnostic);
        }
        self.report.check_first_element(span, group);
    }
}

impl DataReader<'_> {
    fn finish(&mut self, elements: Vec<Element>) -> Option<DataFormat> {
        // What a faulty format lacks is mostly a consequence of the fault.
        if self.report.is_refused {
            return None;
        }
        for (parameter, &bound) in self.parameters.iter().zip(&self.bound) {
            let name = &parameter.name;
            match bound {
                _ if parameter.is_optional() || name.is_empty() => {}
                None if !parameter.is_self_type => {
                    let diagnostic = Diagnostic::error(
                        self.report.whole(),
                        format!("the format leaves out parameter `{name}`"),
                    )
                    .with_note(name.span, "it is declared here")
                    .with_note(None, format!("help: add `${name}`"));
                    self.report.add(FindingKind::FormatMissingElement, diagnostic);
                }
                Some(span) if parameter.is_self_type => {
                    let message = format!(
                        "`{name}` is the attribute's own type, which is written after the format"
                    );
                    self.report
                        .add(FindingKind::FormatMisplacedElement, Diagnostic::error(span, message));
                }
                _ => {}
            }
        }
        for (element, next) in elements.iter().zip(elements.iter().skip(1)) {
            if matches!((&element.kind, &next.kind), (ElementKind::Struct(_), ElementKind::Literal(text)) if text == ",")
                && bound_by(element).iter().any(|&(index, _)| self.parameters[index].is_optional())
            {
                let diagnostic = Diagnostic::error(
                    next.span,
                    "this `,` would be read as part of the `struct` before it",
                )
                .with_note(
                    element.span,
                    "this has optional parameters, so the number of its commas is not fixed",
                );
                self.report.add(FindingKind::FormatAmbiguity, diagnostic);
            }
        }
        (!self.report.is_refused)
            .then_some(DataFormat { text: self.report.source.to_string(), elements })
    }

    /// The arguments of `struct`.
    fn fields(&mut self, nodes: &[Node<'_>]) -> Option<Vec<Element>> {
        if let [Node { span, kind: NodeKind::Word("params"), .. }] = *nodes {
            let field =
                |index| Element { span, kind: ElementKind::Parameter { index, qualified: false } };
            return Some(self.bind_all(span).into_iter().map(field).collect());
        }
        read_all(nodes, |node| {
            if !matches!(
                node.kind,
                NodeKind::Variable(_) | NodeKind::Call("qualified", _) | NodeKind::Custom(..)
            ) {
                return self.report.misplaced(
                    node,
                    "in `struct`, which takes parameters and `custom`s, or `params` alone",
                );
            }
            let field = Element { span: node.span, kind: self.element(node)? };
            if matches!(&field.kind, ElementKind::Custom(custom) if custom.arguments.len() != 1 || bound_by(&field).is_empty())
            {
                let message = "a `custom` in `struct` must have one parameter, which names its key, as its only argument";
                return self.report.refuse(FindingKind::FormatMisplacedElement, node.span, message);
            }
            Some(field)
        })
    }

    fn variable(&mut self, span: Span, name: &str, is_ref: bool) -> Option<usize> {
        let Some(index) = self.parameters.iter().position(|parameter| parameter.name == name)
        else {
            let known = self.parameters.iter().map(|parameter| parameter.name.as_str());
            self.report.unknown_variable(span, name, "parameter", known);
            return None;
        };
        if !is_ref {
            self.bind(index, span);
        } else if self.bound[index].is_none() {
            self.report.unbound_reference(&format!("parameter `{name}`"), span);
        }
        Some(index)
    }

    fn bind(&mut self, index: usize, span: Span) {
        match self.bound[index] {
            Some(first) => self.report.bound_twice(
                &format!("parameter `{}`", self.parameters[index].name),
                span,
                first,
            ),
            None => self.bound[index] = Some(span),
        }
    }

    /// Binds what `params` stands for.
    fn bind_all(&mut self, span: Span) -> Vec<usize> {
        let all: Vec<_> = (0..self.parameters.len())
            .filter(|&index| !self.parameters[index].is_self_type)
            .collect();
        for &index in &all {
            self.bind(index, span);
        }
        all
    }
}

/// The parameters that an element binds, and where, apart from those in a nested group.
fn bound_by(element: &Element) -> Vec<(usize, Span)> {
    match &element.kind {
        ElementKind::Parameter { index, .. } => vec![(*index, element.span)],
        ElementKind::Params(all) => all.iter().map(|&index| (index, element.span)).collect(),
        ElementKind::Struct(fields) => fields.iter().flat_map(bound_by).collect(),
        ElementKind::Custom(custom) => {
            let parameters = custom.arguments.iter().filter_map(|argument| match argument.kind {
                CustomArgumentKind::Parameter(index) if !argument.is_ref => {
                    Some((index, argument.span))
                }
                _ => None,
            });
            parameters.collect()
        }
        _ => Vec::new(),
    }
}

const IN_QUALIFIED: &str = "in `qualified`, which takes a parameter";
