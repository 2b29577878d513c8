//! How one attribute, property or parameter is spelled in a format, and how it is stored.

pub(super) mod convert;
mod parse;
mod print;

use super::expr::Expr;
use super::{DataDef, EnumDef};

/// The spelling of a stored value. Each variant names the attribute that stores it.
#[derive(Clone, Copy)]
pub enum Codec {
    /// Any attribute in full, stored as itself.
    Attribute,
    /// An attribute less its `: type`, which this builds.
    Untyped(&'static Expr),
    /// An attribute of this def, less its `#dialect.mnemonic`.
    Stripped(&'static DataDef),
    /// `[1, 2]`, stored as a dense array of elements of this type.
    DenseArray(&'static Expr),
    /// `@name`, stored as a string attribute.
    SymbolName,
    /// Any type in full, stored as a type attribute.
    Type,
    /// A type of this def, less its `!dialect.mnemonic`, stored as a type attribute.
    StrippedType(&'static DataDef),
    /// `unit` or `unit_absent`, stored as a unit attribute or as nothing.
    Unit,
    /// `true` or `false`, stored as a bool attribute.
    Bool,
    /// Stored as an integer attribute of the signless type with this many bits.
    Signed(u32),
    /// Stored like [`Codec::Signed`].
    Unsigned(u32),
    /// Stored as a float attribute of `f32` or `f64`, by width.
    Float(u32),
    /// A quoted string, stored as a string attribute.
    String,
    /// `(d0) -> (d0)`, stored as an affine map attribute.
    AffineMap,
    /// A case's keyword, stored as an integer attribute of the enum's signless width.
    Enum(&'static EnumDef),
    /// Stored like [`Codec::Enum`], for an `I32EnumAttr` or its like in an op's format: a set of
    /// several bits, or of none, is a string.
    EnumKeyword(&'static EnumDef),
    /// Stored like [`Codec::Enum`], for an `I32EnumAttr` or its like as a parameter: a set of bits
    /// is never a string.
    EnumParameter(&'static EnumDef),
    /// A case's keyword, stored as this def with the enum as its one parameter.
    EnumAttr(&'static EnumDef, &'static DataDef),
    /// `tag<value>`, stored as the value.
    Tagged(&'static str, &'static Codec),
    /// `some<value>` or `none`, stored as an array attribute of one element or none.
    Maybe(&'static Codec),
    /// The value or no text, stored like [`Codec::Maybe`].
    BareMaybe(&'static Codec),
    /// `a, b`, stored as an array attribute of the elements' stored forms.
    List(&'static Codec),
    /// `[a, b]`, stored like [`Codec::List`]; but `Signed(32)` and `Signed(64)` as dense arrays.
    Bracketed(&'static Codec),
}
