//! Where the elements of a memref lie.

use super::{MemRefType, ShapedType};
use crate::Context;
use crate::affine::{AffineExpr, AffineExprKind, AffineOp};
use crate::attributes::{AffineMapAttr, StridedLayoutAttr};

impl ShapedType {
    /// The sum of two sizes, strides or offsets. It is [`Self::DYNAMIC`] if either is, or if it overflows.
    pub fn add_sizes(a: i64, b: i64) -> i64 {
        let sum = a.checked_add(b).filter(|_| a != Self::DYNAMIC && b != Self::DYNAMIC);
        sum.unwrap_or(Self::DYNAMIC)
    }

    /// The product of two sizes, strides or offsets. Unless one is zero, it is [`Self::DYNAMIC`] if either is, or if
    /// it overflows.
    pub fn multiply_sizes(a: i64, b: i64) -> i64 {
        // The least number times anything but 0 is itself or overflows.
        a.checked_mul(b).unwrap_or(Self::DYNAMIC)
    }
}

impl MemRefType {
    /// The distance between neighbours along each dimension, and the position of the first element, both in elements.
    /// Any may be [`ShapedType::DYNAMIC`]. It is `None` if the layout is not of that form.
    ///
    /// ```
    /// use opgen_runtime::types::MemRefType;
    /// use opgen_runtime::{Context, Type};
    ///
    /// let cx = &Context::new();
    /// let matrix = MemRefType::new(cx, &[3, 4], Type::f32(cx));
    /// assert_eq!(matrix.strides_and_offset(cx), Some((vec![4, 1], 0)));
    /// ```
    pub fn strides_and_offset(self, cx: &Context) -> Option<(Vec<i64>, i64)> {
        let shape = self.shape(cx);
        let Some(layout) = self.layout(cx) else { return Some((row_major(shape), 0)) };
        if let Some(strided) = layout.cast::<StridedLayoutAttr>(cx) {
            return Some((strided.strides(cx).to_vec(), strided.offset(cx)));
        }
        let &[position] = layout.cast::<AffineMapAttr>(cx)?.results(cx) else { return None };
        let mut found = (vec![0; shape.len()], 0);
        gather(cx, position, 1, &mut found).map(|()| found)
    }
}

/// As in MLIR, the strides outside an empty dimension are not known.
fn row_major(shape: &[i64]) -> Vec<i64> {
    let (mut strides, mut next) = (vec![0; shape.len()], 1);
    for (stride, &size) in strides.iter_mut().zip(shape).rev() {
        *stride = next;
        next = ShapedType::multiply_sizes(next, if size > 0 { size } else { ShapedType::DYNAMIC });
    }
    strides
}

/// Adds `term * scale` to the strides and the offset.
fn gather(cx: &Context, term: AffineExpr, scale: i64, found: &mut (Vec<i64>, i64)) -> Option<()> {
    let scaled = |symbolic: AffineExpr| {
        ShapedType::multiply_sizes(symbolic.as_constant(cx).unwrap_or(ShapedType::DYNAMIC), scale)
    };
    match term.kind(cx) {
        AffineExprKind::Binary(AffineOp::Add, lhs, rhs) => {
            gather(cx, lhs, scale, found)?;
            gather(cx, rhs, scale, found)?;
        }
        AffineExprKind::Binary(AffineOp::Mul, lhs, rhs) if rhs.is_symbolic(cx) => {
            gather(cx, lhs, scaled(rhs), found)?
        }
        AffineExprKind::Binary(AffineOp::Mul, lhs, rhs) if lhs.is_symbolic(cx) => {
            gather(cx, rhs, scaled(lhs), found)?
        }
        AffineExprKind::Binary(..) => return None,
        AffineExprKind::Dim(position) => {
            let stride = &mut found.0[position as usize];
            *stride = ShapedType::add_sizes(*stride, scale);
        }
        AffineExprKind::Symbol(_) | AffineExprKind::Constant(_) => {
            found.1 = ShapedType::add_sizes(found.1, scaled(term))
        }
    }
    Some(())
}
