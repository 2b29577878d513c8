//! Lays out a format, however its pieces were indented and joined in the source.

use super::page::{Page, code};
use crate::ods::format::*;
use crate::ods::{DataDef, DataKind, Member, Model, Op, Parameter, Syntax};

const WIDTH: usize = 96;

/// Says how an op is written.
pub(crate) fn op_syntax(op: &Op, page: &mut Page) {
    match &op.syntax {
        Syntax::Declarative(format) => {
            page.code_block(
                "text",
                &Owner::Op(op).lay_out(&format!("`{}`", op.name), &format.elements),
            );
        }
        Syntax::Default => page.block("This op is written in generic form."),
        Syntax::Invalid(format) => page.code_block("text", format.trim()),
        Syntax::Custom => page.block("This op's syntax is defined in code."),
    }
}

/// Says how an attribute or a type is written, if it has a mnemonic.
pub(crate) fn data_syntax(model: &Model, def: &DataDef, page: &mut Page) {
    let Some(mnemonic) = &def.mnemonic else { return };
    let sigil = if def.kind == DataKind::Type { '!' } else { '#' };
    let start = format!("{sigil}{}.{mnemonic}", model[def.dialect].name);
    let elements = def.syntax.format().map_or(&[][..], |format| &format.elements);
    let is_bracketed =
        |element: &Element| matches!(&element.kind, ElementKind::Literal(text) if text == "<");
    let owner = Owner::Data(&def.parameters);
    let mut first = None;
    walk(elements, &mut |element| {
        if !matches!(element.kind, ElementKind::Optional(_) | ElementKind::Whitespace(_)) {
            first.get_or_insert(element);
        }
    });
    match first {
        _ if matches!(def.syntax, Syntax::Custom) => {
            page.block(&format!(
                "It starts with {}, and the rest of its syntax is defined in code.",
                code(&start)
            ));
        }
        // Only a body in angle brackets can follow the dotted name.
        Some(first) if !is_bracketed(first) => {
            let start = format!("`{sigil}{}<{mnemonic}`", model[def.dialect].name);
            page.code_block("text", &(owner.lay_out(&start, elements) + " `>`"));
        }
        _ => page.code_block("text", &owner.lay_out(&format!("`{start}`"), elements)),
    }
}

/// What the variables of a format belong to.
#[derive(Clone, Copy)]
enum Owner<'a> {
    Op(&'a Op),
    Data(&'a [Parameter]),
}

impl Owner<'_> {
    /// `start` and the elements, wrapped, with each clause of an `oilist` on a line of its own.
    pub fn lay_out(self, start: &str, elements: &[Element]) -> String {
        let mut lines = vec![start.to_owned()];
        for element in elements {
            if let ElementKind::OiList(clauses) = &element.kind {
                for (i, clause) in clauses.iter().enumerate() {
                    lines.push(format!(
                        "  {} {}",
                        if i == 0 { "oilist(" } else { "      |" },
                        self.clause(clause)
                    ));
                }
                lines.push("  )".to_owned());
            } else if let Some(text) = self.element(element) {
                match lines.last_mut() {
                    Some(line) if line.len() + text.len() < WIDTH => line.extend([" ", &text]),
                    _ => lines.push(format!("  {text}")),
                }
            }
        }
        lines.join("\n")
    }

    /// Whitespace and `qualified` only steer the printer, so they are left out.
    fn element(self, element: &Element) -> Option<String> {
        Some(match &element.kind {
            ElementKind::Literal(text) => format!("`{text}`"),
            ElementKind::Whitespace(_) => return None,
            ElementKind::Member { member, .. } => self.member(*member),
            ElementKind::Parameter { index, .. } => self.parameter(*index),
            ElementKind::AttrDict { with_keyword: false } => "attr-dict".to_owned(),
            ElementKind::AttrDict { with_keyword: true } => "attr-dict-with-keyword".to_owned(),
            ElementKind::PropDict => "prop-dict".to_owned(),
            ElementKind::Operands => "operands".to_owned(),
            ElementKind::Regions => "regions".to_owned(),
            ElementKind::Successors => "successors".to_owned(),
            ElementKind::Type { of, .. } => format!("type({})", self.values(*of)),
            ElementKind::FunctionalType { inputs, results } => {
                format!("functional-type({}, {})", self.values(*inputs), self.values(*results))
            }
            ElementKind::Custom(custom) => {
                let arguments = custom.arguments.iter().map(|argument| self.argument(argument));
                format!("custom<{}>({})", custom.name, join(arguments, ", "))
            }
            ElementKind::Optional(group) => {
                match (self.sequence(&group.then), self.sequence(&group.otherwise)) {
                    (then, otherwise) if otherwise.is_empty() => format!("({then})?"),
                    (then, otherwise) => format!("({then} | {otherwise})"),
                }
            }
            ElementKind::OiList(clauses) => {
                format!("oilist({})", join(clauses.iter().map(|clause| self.clause(clause)), " | "))
            }
            ElementKind::Params(all) => {
                join(all.iter().map(|&index| self.parameter(index)), " `,` ")
            }
            ElementKind::Struct(fields) => {
                format!(
                    "struct({})",
                    join(fields.iter().filter_map(|field| self.element(field)), ", ")
                )
            }
        })
    }

    fn sequence(self, elements: &[Element]) -> String {
        join(elements.iter().filter_map(|element| self.element(element)), " ")
    }

    fn clause(self, clause: &OiClause) -> String {
        format!("`{}` {}", clause.keyword, self.sequence(&clause.elements)).trim_end().to_owned()
    }

    fn argument(self, argument: &CustomArgument) -> String {
        let text = match &argument.kind {
            CustomArgumentKind::Member(member) => self.member(*member),
            CustomArgumentKind::Parameter(index) => self.parameter(*index),
            CustomArgumentKind::Type(of) => format!("type({})", self.values(*of)),
            CustomArgumentKind::AttrDict => "attr-dict".to_owned(),
            CustomArgumentKind::PropDict => "prop-dict".to_owned(),
            CustomArgumentKind::Operands => "operands".to_owned(),
            CustomArgumentKind::Regions => "regions".to_owned(),
            CustomArgumentKind::Successors => "successors".to_owned(),
            CustomArgumentKind::Cpp(code) => format!("{code:?}"),
        };
        if argument.is_ref { format!("ref({text})") } else { text }
    }

    fn values(self, values: Values) -> String {
        match values {
            Values::Operand(i) => self.member(Member::Operand(i)),
            Values::Result(i) => self.member(Member::Result(i)),
            Values::Operands => "operands".to_owned(),
            Values::Results => "results".to_owned(),
        }
    }

    fn member(self, member: Member) -> String {
        let Owner::Op(op) = self else { unreachable!("only the format of an op has members") };
        format!("${}", op.name_of(member))
    }

    fn parameter(self, index: usize) -> String {
        let Owner::Data(parameters) = self else {
            unreachable!("the format of an op has no parameters")
        };
        format!("${}", parameters[index].name)
    }
}

pub(super) fn join(items: impl Iterator<Item = String>, separator: &str) -> String {
    items.collect::<Vec<_>>().join(separator)
}
