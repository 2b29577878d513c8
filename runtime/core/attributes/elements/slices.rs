//! Dense constants from Rust's numbers, and in other shapes.

use super::{DenseElementsAttr, ElementLayout, Scalar, static_count};
use crate::attributes::Int;
use crate::types::ShapedType;
use crate::{Context, Invalid};

impl DenseElementsAttr {
    /// The constant of integers or indices whose elements are `values` in row-major order, or all equal to the one
    /// value. Each must fit the element type, as a signed or as an unsigned number.
    pub fn from_integers(
        cx: &Context,
        ty: impl Into<ShapedType>,
        values: &[i64],
    ) -> Result<Self, Invalid> {
        let ty = ty.into();
        let Some(Scalar::Int(format)) = scalar(cx, ty) else {
            return Err(holds_no(cx, ty, "integers"));
        };
        let mut bytes = Vec::with_capacity(values.len() * format.byte_width());
        for &value in values {
            let needed =
                if value < 0 { 65 - value.leading_ones() } else { 64 - value.leading_zeros() };
            if needed > format.width {
                return Err(holds_no(cx, ty, &value.to_string()));
            }
            format.write(&format.wrap(Int::Small(value)), &mut bytes);
        }
        Self::from_bytes(cx, ty, bytes)
    }

    /// Like [`from_integers`](Self::from_integers), for floats. Each is rounded to the element type.
    pub fn from_floats(
        cx: &Context,
        ty: impl Into<ShapedType>,
        values: &[f64],
    ) -> Result<Self, Invalid> {
        let ty = ty.into();
        let Some(float @ Scalar::Float(kind)) = scalar(cx, ty) else {
            return Err(holds_no(cx, ty, "floats"));
        };
        let bytes =
            |&value: &f64| kind.encode(value).to_le_bytes().into_iter().take(float.byte_width());
        Self::from_bytes(cx, ty, values.iter().flat_map(bytes).collect())
    }

    /// The same elements in the type `ty`, which has the same element type. It has as many, unless this is a splat.
    pub fn reshaped(self, cx: &Context, ty: impl Into<ShapedType>) -> Result<Self, Invalid> {
        let ty = ty.into();
        let fits = static_count(ty, cx)? == self.len(cx) || self.is_splat(cx);
        if !fits || ty.element_type(cx) != self.ty(cx).element_type(cx) {
            return Err(holds_no(cx, ty, &format!("'{}'", self.ty(cx).display(cx))));
        }
        Ok(match self.numbers(cx) {
            Some((layout, bytes)) => Self::of_bytes(cx, ty, layout, bytes.to_vec()),
            None => Self::of_strings(cx, ty, self.strings(cx).to_vec()),
        })
    }
}

fn scalar(cx: &Context, ty: ShapedType) -> Option<Scalar> {
    ElementLayout::of(ty, cx).filter(|layout| !layout.is_complex).map(|layout| layout.scalar)
}

fn holds_no(cx: &Context, ty: ShapedType, what: &str) -> Invalid {
    Invalid(format!("'{}' cannot hold {what}", ty.display(cx)))
}
