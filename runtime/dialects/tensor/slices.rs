//! Taking and replacing a slice.

use super::{ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp, with_shape};
use crate::dialects::shaped::{dropped_dims, require_at};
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
    let check = |holds, message: std::fmt::Arguments<'_>| require_at(cx, op, holds, message);
    let (sizes, reduced, element) = (lists[1].0, part.shape(cx), whole.element_type(cx));
    check(
        reduced.len() <= sizes.len(),
        format_args!("expected rank to be smaller or equal to the other rank. "),
    )?;
    if dropped_dims(sizes, reduced, |&size| size == 1).is_none() {
        let full = with_shape(cx, whole, sizes).unwrap_or(whole).display(cx);
        return check(
            false,
            format_args!(
                "expected type to be '{full}' or a rank-reduced version. (size mismatch) "
            ),
        );
    }
    check(
        element == part.element_type(cx),
        format_args!("expected element type to be '{}'", element.display(cx)),
    )?;
    Slice::join(lists)
        .overrun(whole.shape(cx))
        .map_or(Ok(()), |why| check(false, format_args!("{why}")))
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

    /// Like [`Self::build_slice`], with the type given.
    pub fn build_slice_as(
        builder: &mut Builder<'_>,
        ty: RankedTensorType,
        source: Value,
        slice: &Slice,
    ) -> Result<Self> {
        let [offsets, sizes, strides] = slice.split();
        Self::build(
            builder, *ty, source, &offsets.1, &sizes.1, &strides.1, &offsets.0, &sizes.0,
            &strides.0,
        )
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
            require_at(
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
