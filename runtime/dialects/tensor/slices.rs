//! Taking and replacing a slice.

use super::{ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp, with_shape};
use crate::dialects::shaped::checks::{SliceFault, slice_fault, verify_in_bounds};
use crate::dialects::shaped::dropped_dims;
use crate::dialects::verifying::ensure_at;
use crate::hooks::Verify;
use crate::indices::Slice;
use crate::types::RankedTensorType;
use crate::{Builder, Context, Operation, Result, Value};

/// Checks that the slice which `op` stores as `lists` lies within a `whole`, and is of the type `part`.
fn verify_slice(
    cx: &Context,
    op: Operation,
    lists: [(&[i64], &[Value]); 3],
    whole: RankedTensorType,
    part: RankedTensorType,
) -> Result {
    Slice::verify(cx, op, lists, [whole.shape(cx).len(); 3])?;
    let (sizes, element) = (lists[1].0, whole.element_type(cx));
    let message = match slice_fault(cx, sizes, element, part.into()) {
        None => return verify_in_bounds(cx, op, &Slice::join(lists), whole.shape(cx)),
        Some(SliceFault::Rank) => "expected rank to be smaller or equal to the other rank. ".into(),
        Some(SliceFault::Sizes) => {
            let full = with_shape(cx, whole, sizes).unwrap_or(whole).display(cx);
            format!("expected type to be '{full}' or a rank-reduced version. (size mismatch) ")
        }
        Some(SliceFault::Element) => {
            format!("expected element type to be '{}'", element.display(cx))
        }
    };
    ensure_at(cx, op, false, message)
}

impl ExtractSliceOp {
    /// Creates the op that takes `slice`, and keeps every dimension.
    pub fn build_slice(builder: &mut Builder<'_>, source: Value, slice: &Slice) -> Result<Self> {
        let cx = builder.cx();
        let ty = source.ty(cx).cast(cx).and_then(|source| with_shape(cx, source, &slice.shape()));
        let ty = ty.ok_or_else(|| {
            builder.location().error(cx, "expected a ranked tensor, and no negative size")
        })?;
        Self::build_slice_as(builder, ty, source, slice)
    }

    /// For each dimension of the source, whether the result leaves it out. It is `None` if the op is not valid.
    pub fn dropped_dims(self, cx: &Context) -> Option<Vec<bool>> {
        dropped_dims(self.static_sizes(cx), self.result_type(cx).shape(cx), |&size| size == 1)
    }
}

impl Verify for ExtractSliceOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_slice(cx, *self, self.stored_slice(cx), self.source_type(cx), self.result_type(cx))
    }
}

macro_rules! insertions {
    ($($op:ty),*) => {$(
        impl $op {
            /// Creates the op that puts `source` in `slice` of `dest`.
            pub fn build_slice(builder: &mut Builder<'_>, source: Value, dest: Value, slice: &Slice) -> Result<Self> {
                let [offsets, sizes, strides] = slice.split();
                let (values, numbers) = ([offsets.1, sizes.1, strides.1], [offsets.0, sizes.0, strides.0]);
                let ([a, b, c], [x, y, z]) = (&values, &numbers);
                Self::build(builder, source, dest, a, b, c, x, y, z)
            }

            /// For each dimension of `dest`, whether the source leaves it out. It is `None` if the op is not valid.
            pub fn dropped_dims(self, cx: &Context) -> Option<Vec<bool>> {
                dropped_dims(self.static_sizes(cx), self.source_type(cx).shape(cx), |&size| size == 1)
            }
        }
    )*};
}

insertions!(InsertSliceOp, ParallelInsertSliceOp);

impl Verify for InsertSliceOp {
    fn verify_op(self, cx: &Context) -> Result {
        verify_slice(cx, *self, self.stored_slice(cx), self.dest_type(cx), self.source_type(cx))
    }
}

impl Verify for ParallelInsertSliceOp {
    fn verify_op(self, cx: &Context) -> Result {
        if let Some(parent) = self.parent_op(cx).filter(|parent| parent.is_registered(cx)) {
            let name = parent.name(cx);
            ensure_at(
                cx,
                *self,
                name == "scf.forall.in_parallel",
                format_args!("expected InParallelOpInterface parent, got:{name}"),
            )?;
        }
        verify_slice(cx, *self, self.stored_slice(cx), self.dest_type(cx), self.source_type(cx))
    }
}

#[cfg(feature = "scf")]
impl crate::dialects::scf::ParallelCombiningOpInterface for ParallelInsertSliceOp {
    fn updated_destinations<'cx>(&self, cx: &'cx Context) -> &'cx [Value] {
        &self.operands(cx)[1..2]
    }
}
