//! Types with no types inside them.

pub use opgen_schema::Signedness;

use super::{FloatKind, Type, TypeData};
use crate::Context;
use crate::intern::{stored, views};

views! { Type:
    /// `i32`, `si8`, `ui1`
    IntegerType = |ty, cx| matches!(ty.storage(cx), TypeData::Integer { .. });
    /// `f32`, `bf16`, `f8E5M2`
    FloatType = |ty, cx| matches!(ty.storage(cx), TypeData::Float(_));
    /// `index`, an integer as wide as the target's addresses.
    IndexType = |ty, _| (ty == Type::INDEX);
    /// `none`
    NoneType = |ty, _| (ty == Type::NONE);
}

impl IntegerType {
    /// The most bits that an integer type can have.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// The integer type of `width` bits.
    ///
    /// # Panics
    /// If `width` exceeds [`Self::MAX_WIDTH`].
    pub fn new(cx: &Context, width: u32, signedness: Signedness) -> Self {
        assert!(
            width <= Self::MAX_WIDTH,
            "integer bitwidth is limited to {} bits",
            Self::MAX_WIDTH
        );
        Self(match (signedness, width) {
            (Signedness::Signless, 1) => Type::I1,
            (Signedness::Signless, 8) => Type::I8,
            (Signedness::Signless, 16) => Type::I16,
            (Signedness::Signless, 32) => Type::I32,
            (Signedness::Signless, 64) => Type::I64,
            _ => Type::intern(cx, TypeData::Integer { width, signedness }),
        })
    }

    /// The number of bits.
    pub fn width(self, cx: &Context) -> u32 {
        stored!(self, cx, TypeData::Integer { width, .. } => *width)
    }

    /// How the top bit is read.
    pub fn signedness(self, cx: &Context) -> Signedness {
        stored!(self, cx, TypeData::Integer { signedness, .. } => *signedness)
    }

    /// Whether this is neither signed nor unsigned.
    pub fn is_signless(self, cx: &Context) -> bool {
        self.signedness(cx) == Signedness::Signless
    }
}

impl FloatType {
    /// The float type of this kind.
    pub fn new(_cx: &Context, kind: FloatKind) -> Self {
        Self(Type::of_float_kind(kind))
    }

    /// The format of its values.
    pub fn kind(self, cx: &Context) -> FloatKind {
        stored!(self, cx, TypeData::Float(kind) => *kind)
    }

    /// The number of bits.
    pub fn width(self, cx: &Context) -> u32 {
        self.kind(cx).width()
    }
}

impl IndexType {
    /// The index type.
    pub fn new(_cx: &Context) -> Self {
        Self(Type::INDEX)
    }
}

impl NoneType {
    /// The none type.
    pub fn new(_cx: &Context) -> Self {
        Self(Type::NONE)
    }
}
