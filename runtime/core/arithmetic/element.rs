//! How numbers are held in attributes.

use super::{Bits, Real};
use crate::attributes::{FloatAttr, IntFormat, IntegerAttr, Scalar};
use crate::types::{FloatKind, FloatType};
use crate::{Attribute, Context, Type};

/// Dividing takes quadratic time, so wider integers than text can spell are not computed.
const MAX_WIDTH: u32 = 1 << 16;

/// A number that can be an attribute, or an element of a dense one: [`Bits`], [`Real`], or `bool` for `i1`.
///
/// Each method gives `None` if the attribute or type is of another kind or width.
pub trait Element: Sized {
    /// The number that `attribute` is.
    fn from_attribute(cx: &Context, attribute: Attribute) -> Option<Self>;

    /// The attribute of type `ty`.
    fn to_attribute(&self, cx: &Context, ty: Type) -> Option<Attribute>;

    /// The element of type `ty` that is stored as `bytes`.
    fn read(cx: &Context, ty: Type, bytes: &[u8]) -> Option<Self>;

    /// Appends the bytes that store an element of type `ty`.
    fn write(&self, cx: &Context, ty: Type, bytes: &mut Vec<u8>) -> Option<()>;
}

fn int_format(cx: &Context, ty: Type) -> Option<IntFormat> {
    IntFormat::of(ty, cx).filter(|format| format.width <= MAX_WIDTH)
}

impl Element for Bits {
    fn from_attribute(cx: &Context, attribute: Attribute) -> Option<Self> {
        let integer = attribute.cast::<IntegerAttr>(cx)?;
        Some(Self::of_int(int_format(cx, integer.ty(cx))?.width, integer.int(cx).clone()))
    }

    fn to_attribute(&self, cx: &Context, ty: Type) -> Option<Attribute> {
        let fits = int_format(cx, ty)?.width == self.width();
        fits.then(|| IntegerAttr::of_int(cx, ty, self.int().clone()).into())
    }

    fn read(cx: &Context, ty: Type, bytes: &[u8]) -> Option<Self> {
        let format = int_format(cx, ty)?;
        Some(Self::of_int(format.width, format.read(bytes)))
    }

    fn write(&self, cx: &Context, ty: Type, bytes: &mut Vec<u8>) -> Option<()> {
        let format = int_format(cx, ty)?;
        (format.width == self.width()).then(|| format.write(self.int(), bytes))
    }
}

impl Element for bool {
    fn from_attribute(cx: &Context, attribute: Attribute) -> Option<Self> {
        Bits::from_attribute(cx, attribute).filter(|bit| bit.width() == 1).map(|bit| bit.is_one())
    }

    fn to_attribute(&self, cx: &Context, ty: Type) -> Option<Attribute> {
        Bits::new(1, (*self).into()).to_attribute(cx, ty)
    }

    fn read(cx: &Context, ty: Type, bytes: &[u8]) -> Option<Self> {
        Bits::read(cx, ty, bytes).filter(|bit| bit.width() == 1).map(|bit| bit.is_one())
    }

    fn write(&self, cx: &Context, ty: Type, bytes: &mut Vec<u8>) -> Option<()> {
        Bits::new(1, (*self).into()).write(cx, ty, bytes)
    }
}

fn float_kind(cx: &Context, ty: Type) -> Option<FloatKind> {
    Some(ty.cast::<FloatType>(cx)?.kind(cx))
}

impl Element for Real {
    fn from_attribute(cx: &Context, attribute: Attribute) -> Option<Self> {
        let float = attribute.cast::<FloatAttr>(cx)?;
        Some(Self::from_bits(float.kind(cx), float.bits(cx)))
    }

    fn to_attribute(&self, cx: &Context, ty: Type) -> Option<Attribute> {
        let fits = float_kind(cx, ty)? == self.kind() && self.is_in_format;
        fits.then(|| FloatAttr::from_bits(cx, ty, self.to_bits()).into())
    }

    fn read(cx: &Context, ty: Type, bytes: &[u8]) -> Option<Self> {
        float_kind(cx, ty).map(|kind| Self::from_bits(kind, Scalar::float_bits(bytes)))
    }

    fn write(&self, cx: &Context, ty: Type, bytes: &mut Vec<u8>) -> Option<()> {
        let fits = float_kind(cx, ty)? == self.kind() && self.is_in_format;
        let size = Scalar::Float(self.kind()).byte_width();
        fits.then(|| bytes.extend(&self.to_bits().to_le_bytes()[..size]))
    }
}
