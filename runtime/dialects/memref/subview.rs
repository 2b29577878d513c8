//! `subview`.

use super::{SubViewOp, view_type};
use crate::dialects::shaped::checks::{SliceFault, slice_fault, verify_in_bounds};
use crate::dialects::shaped::{dropped_dims, kept};
use crate::dialects::verifying::ensure_at;
use crate::hooks::Verify;
use crate::indices::Slice;
use crate::types::{MemRefType, ShapedType};
use crate::{Builder, Context, Result, Value};

impl SubViewOp {
    /// The type of `slice` of a `source`, less the dimensions that are `dropped`, which may be none. It is `None` if the
    /// source has no strides, or another rank than the slice.
    pub fn slice_type(
        cx: &Context,
        source: MemRefType,
        slice: &Slice,
        dropped: &[bool],
    ) -> Option<MemRefType> {
        let (outer, start) = source.strides_and_offset(cx)?;
        let [(offsets, _), (sizes, _), (strides, _)] = slice.split();
        if [&offsets, &sizes, &strides].iter().any(|list| list.len() != outer.len()) {
            return None;
        }
        let scaled = |list: &[i64]| -> Vec<_> {
            list.iter().zip(&outer).map(|(&a, &b)| ShapedType::multiply_sizes(a, b)).collect()
        };
        let offset = scaled(&offsets).into_iter().fold(start, ShapedType::add_sizes);
        let mut dropped = dropped.to_vec();
        dropped.resize(sizes.len(), false);
        view_type(
            cx,
            source,
            &kept(&sizes, &dropped),
            Some((&kept(&scaled(&strides), &dropped), offset)),
        )
    }

    /// Creates a view of `slice` that keeps every dimension.
    pub fn build_slice(builder: &mut Builder<'_>, source: Value, slice: &Slice) -> Result<Self> {
        let cx = builder.cx();
        let ty = source.ty(cx).cast(cx).and_then(|source| Self::slice_type(cx, source, slice, &[]));
        let ty = ty.ok_or_else(|| {
            builder.location().error(cx, "expected a strided memref of the slice's rank")
        })?;
        Self::build_slice_as(builder, ty, source, slice)
    }

    /// For each dimension of the source, whether the result leaves it out. It is `None` if the op is not valid.
    pub fn dropped_dims(self, cx: &Context) -> Option<Vec<bool>> {
        let full = Self::slice_type(cx, self.source_type(cx), &self.slice(cx), &[])?;
        let dims = |ty: MemRefType| -> Option<(Vec<_>, _)> {
            let (strides, offset) = ty.strides_and_offset(cx)?;
            Some((ty.shape(cx).iter().copied().zip(strides).collect(), offset))
        };
        let (full, reduced) = (dims(full)?, dims(self.result_type(cx))?);
        dropped_dims(&full.0, &reduced.0, |&(size, _)| size == 1).filter(|_| full.1 == reduced.1)
    }
}

impl Verify for SubViewOp {
    fn verify_op(self, cx: &Context) -> Result {
        let (source, result) = (self.source_type(cx), self.result_type(cx));
        Slice::verify(cx, *self, self.stored_slice(cx), [source.shape(cx).len(); 3])?;
        let check = |holds, message: std::fmt::Arguments<'_>| ensure_at(cx, *self, holds, message);
        let (slice, from, to) = (self.slice(cx), source.display(cx), result.display(cx));
        check(
            source.memory_space(cx) == result.memory_space(cx),
            format_args!(
                "different memory spaces specified for base memref type '{from}' and subview memref type '{to}'"
            ),
        )?;
        let Some(full) = Self::slice_type(cx, source, &slice, &[]) else {
            return check(false, format_args!("base type '{from}' is not strided"));
        };
        let (element, wanted) = (source.element_type(cx), full.display(cx));
        let wanted =
            format_args!("expected result type to be '{wanted}' or a rank-reduced version.");
        let fault = match slice_fault(cx, full.shape(cx), element, result.into()) {
            Some(SliceFault::Rank) => {
                "expected result rank to be smaller or equal to the source rank".into()
            }
            Some(SliceFault::Sizes) => format!("{wanted} (mismatch of result sizes)"),
            Some(SliceFault::Element) => {
                format!("expected result element type to be '{}'", element.display(cx))
            }
            None if self.dropped_dims(cx).is_none() => {
                format!("{wanted} (mismatch of result layout)")
            }
            None => return verify_in_bounds(cx, *self, &slice, source.shape(cx)),
        };
        check(false, format_args!("{fault}, but got '{to}'"))
    }
}
