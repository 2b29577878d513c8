//! The types and defaults of the options of passes.

use super::convert::narrowed;
use super::hooks::last_segment;
use super::resolve::{Failure, Resolver};
use super::syntax::{Kind, Node};
use super::{CppType, ExprKind, Misfit, Scope};
use crate::ods::PassOption;

/// What an option holds, or each element of it.
#[derive(Clone, Debug, PartialEq)]
pub enum OptionType {
    Bool,
    Integer {
        width: u32,
        is_signed: bool,
    },
    Float {
        width: u32,
    },
    /// Also any type that only C++ can parse.
    Text,
    Choice {
        class: String,
        cases: Vec<OptionCase>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct OptionCase {
    /// Its name in C++, without any scope.
    pub symbol: String,
    pub spelling: String,
    pub description: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum OptionValue {
    /// Also a bool.
    Integer(i128),
    Float(f64),
    Text(String),
    /// By its position among the cases.
    Case(usize),
}

impl Scope<'_> {
    pub fn option_type(self, option: &PassOption) -> OptionType {
        let written = option.cpp_type.trim_start_matches("enum ");
        let mut cases = Vec::new();
        // The flags are several arguments of a constructor.
        let flags = option
            .flags
            .as_ref()
            .and_then(|flags| self.translator.parse(&format!("{{{}}}", join_literals(flags))));
        flags.inspect(|flags| collect_cases(flags, &mut cases));
        match self.cpp_type(in_cpp(written)) {
            CppType::Bool => return OptionType::Bool,
            CppType::Integer { width, is_signed } => {
                return OptionType::Integer { width, is_signed };
            }
            CppType::Float { width } => return OptionType::Float { width },
            CppType::String => return OptionType::Text,
            CppType::Enum(id) if cases.is_empty() => {
                cases.extend(self.model[id].cases.iter().map(|case| OptionCase {
                    symbol: case.symbol.to_string(),
                    spelling: case.spelling.to_string(),
                    description: String::new(),
                }));
            }
            _ if cases.is_empty() => return OptionType::Text,
            _ => {}
        }
        OptionType::Choice { class: last_segment(written).to_owned(), cases }
    }

    /// `None` if only C++ knows it, or if it is a case that no pipeline can name.
    pub fn option_default(
        self,
        option: &PassOption,
        ty: &OptionType,
    ) -> Result<Option<OptionValue>, Misfit> {
        let wanted = match *ty {
            OptionType::Bool => CppType::Bool,
            OptionType::Integer { width, is_signed } => CppType::Integer { width, is_signed },
            OptionType::Float { width } => CppType::Float { width },
            OptionType::Text => CppType::String,
            OptionType::Choice { ref cases, .. } => {
                let symbol = option.default_value.as_deref().map(last_segment);
                return Ok(cases
                    .iter()
                    .position(|it| Some(&*it.symbol) == symbol)
                    .map(OptionValue::Case));
            }
        };
        let value = match &option.default_value {
            None => super::convert::empty_value(&wanted),
            Some(text) => match Resolver::new(self, text, None).translate(&wanted) {
                Ok(value) => value,
                Err(Failure::Misfit(message))
                    if self.cpp_type(in_cpp(&option.cpp_type)) != CppType::Unknown =>
                {
                    return Err(Misfit { span: text.span, message });
                }
                Err(_) => return Ok(None),
            },
        };
        let value = match wanted {
            CppType::Integer { .. } => narrowed(value, &wanted),
            _ => value,
        };
        Ok(match value.kind {
            ExprKind::Integer(value) => Some(OptionValue::Integer(value)),
            ExprKind::Float(bits) => Some(OptionValue::Float(f64::from_bits(bits))),
            ExprKind::String(text) => Some(OptionValue::Text(text)),
            _ => None,
        })
    }
}

/// Only Rust can run a pass, so its author may well write the field's own type.
fn in_cpp(ty: &str) -> &str {
    match ty {
        "i32" => "int32_t",
        "i64" => "int64_t",
        "u32" => "uint32_t",
        "u64" | "usize" => "uint64_t",
        "f32" => "float",
        "f64" => "double",
        "String" => "std::string",
        _ => ty,
    }
}

fn collect_cases(node: &Node, cases: &mut Vec<OptionCase>) {
    let text =
        |node: &Node| if let Kind::String(text) = &node.kind { Some(text.clone()) } else { None };
    if let Kind::Call(callee, arguments) = &node.kind
        && let Kind::Name(function) = &callee.kind
        && let [Node { kind: Kind::Name(case), .. }, .., description] = &arguments[..]
    {
        let symbol = case.split().1.to_owned();
        let spelling = match function.plain() {
            "clEnumValN" => text(&arguments[1]),
            "clEnumVal" => Some(symbol.clone()),
            _ => None,
        };
        let description = text(description).unwrap_or_default();
        cases.extend(spelling.map(|spelling| OptionCase { symbol, spelling, description }));
    }
    node.kind.children().for_each(|child| collect_cases(child, cases));
}

/// C++ joins string literals that are neighbours, which the subset does not.
fn join_literals(code: &str) -> String {
    let (mut joined, mut rest, mut is_inside) = (String::new(), code, false);
    while let Some(at) = rest.find(['"', '\\']) {
        let (before, after) = rest.split_at(at);
        let length = if after.starts_with('"') { 1 } else { after.ceil_char_boundary(2) };
        let (mark, after) = after.split_at(length);
        joined += before;
        rest = match after.trim_start().strip_prefix('"') {
            Some(next) if is_inside && mark == "\"" => next,
            _ => {
                joined += mark;
                is_inside ^= mark == "\"";
                after
            }
        };
    }
    joined + rest
}
