//! Attributes that hold one value.

use super::{AttrData, Attribute, Int, IntFormat};
use crate::intern::{stored, views};
use crate::types::{FloatKind, FloatType};
use crate::{Context, Identifier, Type};

views! { Attribute:
    /// `unit`, which says something only by being there.
    UnitAttr = |attribute, _| (attribute == Attribute::UNIT);
    /// `true` or `false`: an [`IntegerAttr`] of type `i1`.
    BoolAttr = |attribute, _| (attribute == Attribute::TRUE || attribute == Attribute::FALSE);
    /// `42 : i32`, `7 : index`
    IntegerAttr = |attribute, cx| matches!(attribute.storage(cx), AttrData::Integer { .. });
    /// `1.5 : f32`
    FloatAttr = |attribute, cx| matches!(attribute.storage(cx), AttrData::Float { .. });
    /// `"text"`
    StringAttr = |attribute, cx| matches!(attribute.storage(cx), AttrData::String { .. });
    /// A type, as an attribute.
    TypeAttr = |attribute, cx| matches!(attribute.storage(cx), AttrData::Type(_));
}

impl UnitAttr {
    /// The unit attribute.
    pub fn new(_cx: &Context) -> Self {
        Self(Attribute::UNIT)
    }
}

impl BoolAttr {
    /// The attribute that holds `value`.
    pub fn new(_cx: &Context, value: bool) -> Self {
        Self(if value { Attribute::TRUE } else { Attribute::FALSE })
    }

    /// The value.
    pub fn value(self, _cx: &Context) -> bool {
        self.0 == Attribute::TRUE
    }
}

impl From<BoolAttr> for IntegerAttr {
    fn from(view: BoolAttr) -> Self {
        Self(view.0)
    }
}

impl IntegerAttr {
    /// The integer of type `ty` that has the low bits of `value`.
    ///
    /// # Panics
    /// If `ty` is neither an integer type nor `index`.
    #[track_caller]
    pub fn new(cx: &Context, ty: impl Into<Type>, value: impl Into<i128>) -> Self {
        Self::of_int(cx, ty.into(), value.into().into())
    }

    /// Like [`Self::new`] for a number of any size, in two's complement with the lowest byte first.
    #[track_caller]
    pub fn from_le_bytes(cx: &Context, ty: impl Into<Type>, bytes: &[u8]) -> Self {
        Self::of_int(cx, ty.into(), num_bigint::BigInt::from_signed_bytes_le(bytes).into())
    }

    #[track_caller]
    pub(crate) fn of_int(cx: &Context, ty: Type, value: Int) -> Self {
        let format =
            IntFormat::of(ty, cx).expect("an integer attribute has an integer or index type");
        Self(Attribute::intern(cx, AttrData::Integer { ty, value: format.wrap(value) }))
    }

    /// The integer or index type.
    pub fn ty(self, cx: &Context) -> Type {
        stored!(self, cx, AttrData::Integer { ty, .. } => *ty)
    }

    /// The value as it is printed, if it fits. A signless integer reads as signed, except that `true` is 1.
    pub fn value(self, cx: &Context) -> Option<i64> {
        self.to_i128(cx)?.try_into().ok()
    }

    /// The low 64 bits of the [value](Self::value).
    pub fn wrapping_i64(self, cx: &Context) -> i64 {
        self.int(cx).low_bits()
    }

    /// The bits read as an unsigned number, cut to the low 64.
    pub fn wrapping_u64(self, cx: &Context) -> u64 {
        let value = self.wrapping_i64(cx);
        // Enums are stored so, and few have a sign to cut off.
        let width = if value < 0 { self.ty(cx).bit_width(cx).unwrap_or(64) } else { 64 };
        value as u64 & !u64::MAX.unbounded_shl(width)
    }

    /// Like [`value`](Self::value), for wider numbers.
    pub fn to_i128(self, cx: &Context) -> Option<i128> {
        self.int(cx).to_i128()
    }

    /// The value in two's complement with the lowest byte first, in as few bytes as hold it.
    pub fn to_le_bytes(self, cx: &Context) -> Vec<u8> {
        self.int(cx).to_big().to_signed_bytes_le()
    }

    /// The value in decimal, whatever its width.
    pub fn decimal(self, cx: &Context) -> String {
        self.to_i128(cx)
            .map_or_else(|| self.int(cx).to_big().to_string(), |value| value.to_string())
    }

    pub(crate) fn int(self, cx: &Context) -> &Int {
        stored!(self, cx, AttrData::Integer { value, .. } => value)
    }
}

impl FloatAttr {
    /// The float of type `ty` that is nearest to `value`. A type that has no sign drops it, and one that has no NaN
    /// gives its greatest number for that.
    ///
    /// # Panics
    /// If `ty` is not a float type.
    #[track_caller]
    pub fn new(cx: &Context, ty: impl Into<Type>, value: f64) -> Self {
        let ty = ty.into();
        Self::from_bits(cx, ty, float_kind(ty, cx).encode(value))
    }

    /// The float of type `ty` that has the low bits of `bits`.
    ///
    /// # Panics
    /// If `ty` is not a float type.
    #[track_caller]
    pub fn from_bits(cx: &Context, ty: impl Into<Type>, bits: u128) -> Self {
        let ty = ty.into();
        let bits = float_kind(ty, cx).canonical(bits);
        Self(Attribute::intern(cx, AttrData::Float { ty, bits: bits.to_le_bytes() }))
    }

    /// The float type.
    pub fn ty(self, cx: &Context) -> Type {
        stored!(self, cx, AttrData::Float { ty, .. } => *ty)
    }

    /// The value, which is exact unless the type is wider than `f64`.
    pub fn value(self, cx: &Context) -> f64 {
        self.kind(cx).decode(self.bits(cx))
    }

    pub(crate) fn kind(self, cx: &Context) -> FloatKind {
        float_kind(self.ty(cx), cx)
    }

    /// The bits, in the format of the type.
    pub fn bits(self, cx: &Context) -> u128 {
        stored!(self, cx, AttrData::Float { bits, .. } => u128::from_le_bytes(*bits))
    }
}

#[track_caller]
fn float_kind(ty: Type, cx: &Context) -> FloatKind {
    ty.cast::<FloatType>(cx).expect("a float attribute has a float type").kind(cx)
}

impl StringAttr {
    /// The attribute that holds `value`.
    pub fn new(cx: &Context, value: &str) -> Self {
        Self::from_identifier(cx, Identifier::new(cx, value))
    }

    /// The attribute that holds `value`, which need not be UTF-8.
    pub fn from_identifier(cx: &Context, value: Identifier) -> Self {
        Self(Attribute::intern(cx, AttrData::String { value, ty: Type::NONE }))
    }

    /// The same string with a type: `"text" : ty`.
    pub fn with_type(self, cx: &Context, ty: impl Into<Type>) -> Self {
        let ty = ty.into();
        if ty != Type::NONE {
            cx.interned.has_typed_string.set(true);
        }
        Self(Attribute::intern(cx, AttrData::String { value: self.identifier(cx), ty }))
    }

    /// The type, which is `none` unless one was given.
    pub fn ty(self, cx: &Context) -> Type {
        stored!(self, cx, AttrData::String { ty, .. } => *ty)
    }

    /// The text, with U+FFFD in place of any bytes that are not UTF-8.
    pub fn value(self, cx: &Context) -> &str {
        self.identifier(cx).as_str(cx)
    }

    /// The interned string, which has the exact bytes.
    pub fn identifier(self, cx: &Context) -> Identifier {
        stored!(self, cx, AttrData::String { value, .. } => *value)
    }
}

impl TypeAttr {
    /// The attribute that holds `ty`.
    pub fn new(cx: &Context, ty: impl Into<Type>) -> Self {
        Self(Attribute::intern(cx, AttrData::Type(ty.into())))
    }

    /// The type that is held.
    pub fn value(self, cx: &Context) -> Type {
        stored!(self, cx, AttrData::Type(ty) => *ty)
    }
}
