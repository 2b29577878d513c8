//! How the elements of a dense constant lie in its bytes.

use crate::attributes::{ArrayAttr, AttrData, FloatAttr, IntFormat, IntegerAttr};
use crate::types::{ComplexType, FloatKind, FloatType, ShapedType};
use crate::{Attribute, Context, Type};

/// The format of one number, which is stored little-endian in whole bytes.
#[derive(Clone, Copy)]
pub(crate) enum Scalar {
    Int(IntFormat),
    Float(FloatKind),
}

impl Scalar {
    pub fn of(ty: Type, cx: &Context) -> Option<Self> {
        let float = || ty.cast::<FloatType>(cx).map(|ty| Self::Float(ty.kind(cx)));
        IntFormat::of(ty, cx).map(Self::Int).or_else(float)
    }

    pub fn width(self) -> u32 {
        match self {
            Self::Int(format) => format.width,
            Self::Float(kind) => kind.width(),
        }
    }

    pub fn byte_width(self) -> usize {
        self.width().div_ceil(8) as usize
    }

    pub fn float_bits(bytes: &[u8]) -> u128 {
        let mut bits = [0; 16];
        bits[..bytes.len()].copy_from_slice(bytes);
        u128::from_le_bytes(bits)
    }

    pub fn attribute(self, cx: &Context, ty: Type, bytes: &[u8]) -> Attribute {
        match self {
            Self::Int(format) => IntegerAttr::of_int(cx, ty, format.read(bytes)).into(),
            Self::Float(_) => FloatAttr::from_bits(cx, ty, Self::float_bits(bytes)).into(),
        }
    }

    fn write(self, cx: &Context, ty: Type, value: Attribute, out: &mut Vec<u8>) -> Option<()> {
        match (self, value.storage(cx)) {
            _ if value.own_type(cx) != Some(ty) => return None,
            (Self::Int(format), AttrData::Integer { value, .. }) => format.write(value, out),
            (Self::Float(_), AttrData::Float { bits, .. }) => {
                out.extend(&bits[..self.byte_width()])
            }
            _ => return None,
        }
        Some(())
    }
}

/// The format of one dense element: a number, or the two parts of a complex one.
#[derive(Clone, Copy)]
pub(crate) struct ElementLayout {
    pub scalar: Scalar,
    pub scalar_type: Type,
    pub is_complex: bool,
}

impl ElementLayout {
    /// The layout of `ty`'s elements. If there is none, they are strings.
    pub fn of(ty: ShapedType, cx: &Context) -> Option<Self> {
        let element = ty.element_type(cx);
        let part = element.cast::<ComplexType>(cx).map(|complex| complex.element_type(cx));
        let scalar_type = part.unwrap_or(element);
        Some(Self { scalar: Scalar::of(scalar_type, cx)?, scalar_type, is_complex: part.is_some() })
    }

    pub fn byte_width(self) -> usize {
        self.scalar.byte_width() << usize::from(self.is_complex)
    }

    /// Whether an element is one bit, which hex text packs.
    pub fn is_bit(self) -> bool {
        self.scalar.width() == 1 && !self.is_complex
    }

    /// Puts eight elements of one bit in each byte.
    pub fn pack_bits(bits: &[u8]) -> Vec<u8> {
        bits.chunks(8).map(|bits| bits.iter().rfold(0, |byte, bit| byte << 1 | bit)).collect()
    }

    /// In hex, `i1` elements are eight to a byte, and a lone byte of equal bits is a splat.
    pub fn unpack_bits(packed: &[u8], count: u64) -> Option<Vec<u8>> {
        match packed {
            [byte] if matches!(byte, 0 | 0xFF) || count == 1 => Some(vec![u8::from(*byte != 0)]),
            _ if packed.len() as u64 != count.div_ceil(8) => None,
            _ => Some(
                (0..count as usize).map(|index| packed[index / 8] >> (index % 8) & 1).collect(),
            ),
        }
    }

    pub(super) fn write(self, cx: &Context, value: Attribute, out: &mut Vec<u8>) -> Option<()> {
        let parts = match self.is_complex {
            true => value.cast::<ArrayAttr>(cx)?.values(cx).as_array::<2>()?.as_slice(),
            false => &[value],
        };
        parts.iter().try_for_each(|&part| self.scalar.write(cx, self.scalar_type, part, out))
    }
}
