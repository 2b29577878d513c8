//! A writer of LLVM IR text. Blocks take arguments, as in MLIR, which become `phi`s in the text.

mod function;
mod module;

pub use function::{Function, Label, Range, Sign};
pub use module::Module;

use std::fmt::{self, Display, Formatter};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    Void,
    Int(u32),
    Float(Float),
    Ptr,
    Struct(Rc<[Type]>),
    Metadata,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Float {
    Half,
    Brain,
    Single,
    Double,
    Extended,
    Quad,
}

pub const I1: Type = Type::Int(1);
pub const I32: Type = Type::Int(32);
pub const I64: Type = Type::Int(64);

impl Type {
    /// What a function with these results returns.
    pub fn returning(results: &[Self]) -> Self {
        match results {
            [] => Self::Void,
            [only] => only.clone(),
            several => Self::Struct(several.into()),
        }
    }

    /// The width of an integer, and 0 for any other type.
    pub fn int_width(&self) -> u32 {
        if let Self::Int(width) = *self { width } else { 0 }
    }

    /// What stands for the type in the name of an intrinsic.
    pub fn suffix(&self) -> String {
        match self {
            Self::Float(float) => float.names().1.into(),
            _ => self.to_string(),
        }
    }
}

impl Float {
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Half => ("half", "f16"),
            Self::Brain => ("bfloat", "bf16"),
            Self::Single => ("float", "f32"),
            Self::Double => ("double", "f64"),
            Self::Extended => ("x86_fp80", "f80"),
            Self::Quad => ("fp128", "f128"),
        }
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            Self::Int(width) => write!(f, "i{width}"),
            Self::Float(float) => f.write_str(float.names().0),
            Self::Ptr => f.write_str("ptr"),
            Self::Struct(fields) => write!(f, "{{{}}}", list(fields.iter())),
            Self::Metadata => f.write_str("metadata"),
        }
    }
}

/// An operand. It displays with its type, as in `i32 %v7`.
#[derive(Clone, Debug)]
pub struct Value {
    pub ty: Type,
    pub name: Rc<str>,
}

impl Value {
    pub fn constant(ty: Type, text: impl Display) -> Self {
        Self { ty, name: text.to_string().into() }
    }

    pub fn poison(ty: Type) -> Self {
        Self::constant(ty, "poison")
    }

    /// The address of a function or a global variable.
    pub fn global(name: &str) -> Self {
        let is_plain = name.starts_with(|c: char| !c.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "._".contains(c));
        let name = if is_plain { name.into() } else { quoted(name) };
        Self::constant(Type::Ptr, format_args!("@{name}"))
    }

    /// A constant of the same type.
    pub fn like(&self, constant: i64) -> Self {
        Self::constant(self.ty.clone(), constant)
    }

    /// Whether it means the same in every function.
    pub fn is_constant(&self) -> bool {
        !self.name.starts_with('%')
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.name)
    }
}

pub fn i32(constant: impl Display) -> Value {
    Value::constant(I32, constant)
}

pub fn i64(constant: impl Display) -> Value {
    Value::constant(I64, constant)
}

pub fn types_of(values: &[Value]) -> Vec<Type> {
    values.iter().map(|value| value.ty.clone()).collect()
}

pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// A string literal.
pub fn quoted(text: &str) -> String {
    let escape = |byte| match byte {
        b' '..=b'~' if byte != b'"' && byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\{byte:02X}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}
