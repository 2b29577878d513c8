//! Flat arrays of numbers.

use std::borrow::Cow;

use bytemuck::{CheckedBitPattern, NoUninit};

use super::{AttrData, Attribute, Scalar};
use crate::intern::{stored, views};
use crate::{Context, Type};

views! { Attribute:
    /// `array<i32: 1, 2>`, with elements of any integer or float type.
    DenseArrayAttr = |attribute, cx| matches!(attribute.storage(cx), AttrData::DenseArray { .. });
}

impl DenseArrayAttr {
    /// The type of each element.
    pub fn element_type(self, cx: &Context) -> Type {
        stored!(self, cx, AttrData::DenseArray { element, .. } => *element)
    }

    /// The number of elements.
    pub fn len(self, cx: &Context) -> usize {
        stored!(self, cx, AttrData::DenseArray { len, .. } => *len)
    }

    /// Whether there are no elements.
    pub fn is_empty(self, cx: &Context) -> bool {
        self.len(cx) == 0
    }

    /// Each element, as an integer or float attribute.
    pub fn elements(self, cx: &Context) -> impl ExactSizeIterator<Item = Attribute> {
        let (scalar, bytes) = (self.scalar(cx), self.le_bytes(cx));
        let (ty, size) = (self.element_type(cx), scalar.byte_width());
        (0..self.len(cx)).map(move |index| scalar.attribute(cx, ty, &bytes[index * size..][..size]))
    }

    /// The array of the `len` little-endian elements in `bytes`.
    pub(crate) fn from_le_bytes(cx: &Context, element: Type, len: usize, bytes: Vec<u8>) -> Self {
        let mut bytes = Cow::from(bytes);
        swap_on_big_endian(&mut bytes, len);
        Self::from_native_bytes(cx, element, len, &bytes)
    }

    pub(crate) fn le_bytes(self, cx: &Context) -> Cow<'_, [u8]> {
        let mut bytes = Cow::from(self.native_bytes(cx, self.scalar(cx).byte_width()));
        swap_on_big_endian(&mut bytes, self.len(cx));
        bytes
    }

    pub(crate) fn scalar(self, cx: &Context) -> Scalar {
        Scalar::of(self.element_type(cx), cx).expect("a dense array holds numbers")
    }

    fn from_native_bytes(cx: &Context, element: Type, len: usize, bytes: &[u8]) -> Self {
        let mut words = vec![0u64; bytes.len().div_ceil(8)].into_boxed_slice();
        bytemuck::cast_slice_mut(&mut words)[..bytes.len()].copy_from_slice(bytes);
        Self(Attribute::intern(cx, AttrData::DenseArray { element, len, words }))
    }

    fn native_bytes(self, cx: &Context, element_size: usize) -> &[u8] {
        stored!(self, cx, AttrData::DenseArray { len, words, .. } => {
            &bytemuck::cast_slice(words)[..len * element_size]
        })
    }

    fn from_slice<T: NoUninit>(cx: &Context, element: Type, values: &[T]) -> Self {
        Self::from_native_bytes(cx, element, values.len(), bytemuck::cast_slice(values))
    }

    fn as_slice<T: CheckedBitPattern>(self, cx: &Context) -> &[T] {
        bytemuck::checked::cast_slice(self.native_bytes(cx, size_of::<T>()))
    }
}

fn swap_on_big_endian(bytes: &mut Cow<'_, [u8]>, len: usize) {
    if cfg!(target_endian = "big") && !bytes.is_empty() {
        let size = bytes.len() / len;
        bytes.to_mut().chunks_mut(size).for_each(<[u8]>::reverse);
    }
}

macro_rules! typed_arrays {
    ($($view:ident($rust:ty) = $element:ident, $example:literal;)*) => {$(
        views! { Attribute:
            #[doc = concat!("`", $example, "`")]
            $view = |attribute, cx| {
                matches!(attribute.storage(cx), AttrData::DenseArray { element: Type::$element, .. })
            };
        }

        impl $view {
            /// The array of `values`.
            pub fn new(cx: &Context, values: &[$rust]) -> Self {
                Self(DenseArrayAttr::from_slice(cx, Type::$element, values).0)
            }

            /// The elements.
            pub fn values(self, cx: &Context) -> &[$rust] {
                DenseArrayAttr::from(self).as_slice(cx)
            }
        }

        impl From<$view> for DenseArrayAttr {
            fn from(view: $view) -> Self {
                Self(view.0)
            }
        }
    )*};
}

typed_arrays! {
    DenseBoolArrayAttr(bool) = I1, "array<i1: true, false>";
    DenseI8ArrayAttr(i8) = I8, "array<i8: 1, 2>";
    DenseI16ArrayAttr(i16) = I16, "array<i16: 1, 2>";
    DenseI32ArrayAttr(i32) = I32, "array<i32: 1, 2>";
    DenseI64ArrayAttr(i64) = I64, "array<i64: 1, 2>";
    DenseF32ArrayAttr(f32) = F32, "array<f32: 1.0, 2.0>";
    DenseF64ArrayAttr(f64) = F64, "array<f64: 1.0, 2.0>";
}
