//! How one attribute, property or parameter is spelled in a format, and how it is stored.

use crate::Refs;

schema! {
    /// The spelling of a stored value. Each variant names the attribute that stores it.
    pub enum Codec<R> {
        /// An attribute in full, stored as itself.
        Attribute(Opening),
        /// An attribute less its `: type`, which this builds.
        Untyped(Opening, R::Expr),
        /// An attribute of this def, less its `#dialect.mnemonic`.
        Stripped(R::Data),
        /// `[1, 2]`, stored as a dense array of elements of this type.
        DenseArray(R::Expr),
        /// `@name`, stored as a string attribute.
        SymbolName,
        /// Any type in full, stored as a type attribute.
        Type,
        /// A type of this def, less its `!dialect.mnemonic`, stored as a type attribute.
        StrippedType(R::Data),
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
        Enum(R::Enum),
        /// Stored like [`Codec::Enum`], for an `I32EnumAttr` or its like in an op's format: a set of several bits, or
        /// of none, is a string.
        EnumKeyword(R::Enum),
        /// Stored like [`Codec::Enum`], for an `I32EnumAttr` or its like as a parameter: a set of bits is never a
        /// string.
        EnumParameter(R::Enum),
        /// A case's keyword, stored as this def with the enum as its one parameter.
        EnumAttr(R::Enum, R::Data),
        /// `tag<value>`, stored as the value.
        Tagged(R::Text, Box<Codec<R>>),
        /// `some<value>` or `none`, stored as an array attribute of one element or none.
        Maybe(Box<Codec<R>>),
        /// The value or `none`, stored like [`Codec::Maybe`].
        BareMaybe(Box<Codec<R>>),
        /// `a, b`, stored as an array attribute of the elements' stored forms.
        List(Box<Codec<R>>),
        /// `[a, b]`, stored like [`Codec::List`].
        Bracketed(Box<Codec<R>>),
        /// `[1, 2]`, stored as a dense array of 32-bit or 64-bit integers.
        DenseList(Box<Codec<R>>),
    }

    /// The token by which a parser knows that an optional attribute is there.
    #[derive(Copy)]
    pub enum Opening {
        /// Whatever can start an attribute.
        Any,
        String,
        Bracket,
        Symbol,
    }
}

impl<R: Refs> Codec<R> {
    /// Any attribute in full.
    pub const ANY: Self = Self::Attribute(Opening::Any);

    pub fn is_type(&self) -> bool {
        matches!(self, Self::Type | Self::StrippedType(_))
    }

    /// The codec of the values that this one holds, if it is a container.
    pub fn inner(&self) -> Option<&Self> {
        match self {
            Self::Tagged(_, inner)
            | Self::Maybe(inner)
            | Self::BareMaybe(inner)
            | Self::List(inner)
            | Self::Bracketed(inner)
            | Self::DenseList(inner) => Some(inner),
            _ => None,
        }
    }

    /// The codec that spells the same value with its dialect and mnemonic.
    pub fn qualified(&self) -> Self {
        match self {
            Self::Stripped(_) | Self::DenseArray(_) => Self::ANY,
            Self::StrippedType(_) => Self::Type,
            _ => self.clone(),
        }
    }
}
