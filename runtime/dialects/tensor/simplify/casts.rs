//! Casts, and the sizes that they assert.

use super::{Tensors, tells_as_much, with_shape};
use crate::Context;
use crate::dialects::shaped::DYNAMIC;
use crate::dialects::shaped::rewriting::Family;
use crate::dialects::simplify::canonicalizations;
use crate::dialects::tensor::making::joined_shape;
use crate::dialects::tensor::{BitcastOp, CastOp, ConcatOp, EmptyOp, ExtractSliceOp};
use crate::hooks::Verify;
use crate::indices::Mixed;
use crate::rewrite::{Constants, Fold, Folded, Match, Rewriter, require};
use crate::types::RankedTensorType;

canonicalizations! {
    CastOp: cast_of_slice, cast_of_empty;
    ConcatOp: concat_of_one, shared_sizes_to_inputs, shared_sizes_to_result;
}

// A fold to a value of another type than the result's does not count, so these need not compare the types.

impl Fold for CastOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        Some(self.source(cx).into())
    }
}

impl Fold for BitcastOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        Some(self.source(cx).into())
    }
}

/// The type of `op`'s result, if it tells more than that of its source.
fn asserted_type(cx: &Context, op: CastOp) -> Match<RankedTensorType> {
    let ty = op
        .dest_type(cx)
        .cast(cx)
        .filter(|_| tells_as_much(cx, *op.dest_type(cx), *op.source_type(cx)));
    Ok(ty.ok_or("it does not only assert sizes")?)
}

/// `sizes` with the numbers of `shape`, whose dimensions are those that are not `dropped`.
pub(super) fn learn_sizes(sizes: &mut [Mixed], dropped: &[bool], shape: &[i64]) {
    let kept = sizes.iter_mut().zip(dropped).filter(|(_, dropped)| !**dropped);
    for ((size, _), &known) in kept.zip(shape).filter(|(_, known)| **known != DYNAMIC) {
        *size = Mixed::Static(known);
    }
}

fn cast_of_slice(op: CastOp, rw: &mut Rewriter<'_>) -> Match {
    let inner: ExtractSliceOp = op.source(rw).defined_by(rw).ok_or("the source is no slice")?;
    let (ty, mut slice) = (asserted_type(rw, op)?, inner.slice(rw));
    learn_sizes(
        &mut slice.sizes,
        &inner.dropped_dims(rw).ok_or("the slice is not valid")?,
        ty.shape(rw),
    );
    let known = ExtractSliceOp::build_slice_as(rw, ty, inner.source(rw), &slice)?;
    known.verify_op(rw)?;
    rw.replace_with_op(op, known)
}

fn cast_of_empty(op: CastOp, rw: &mut Rewriter<'_>) -> Match {
    let mut sizes =
        op.source(rw).defined_by::<EmptyOp>(rw).ok_or("the source is not empty")?.sizes(rw);
    let (ty, none) = (asserted_type(rw, op)?, vec![false; sizes.len()]);
    learn_sizes(&mut sizes, &none, ty.shape(rw));
    let known = EmptyOp::build(rw, *ty, &Mixed::split(&sizes).1)?;
    rw.replace_with_op(op, known)
}

fn concat_of_one(op: ConcatOp, rw: &mut Rewriter<'_>) -> Match {
    let &[input] = op.inputs(rw) else { return Err("it has several inputs".into()) };
    Tensors::replace(rw, *op, input)
}

fn shape_from_inputs(cx: &Context, op: ConcatOp) -> Match<Vec<i64>> {
    let rank = op.result_type(cx).shape(cx).len();
    Ok(joined_shape(cx, op.inputs(cx), rank, op.dim(cx) as usize).map_err(|_| "it is not valid")?)
}

fn shared_sizes_to_inputs(op: ConcatOp, rw: &mut Rewriter<'_>) -> Match {
    let (before, along, mut shape) =
        (rw.revision(), op.dim(rw) as usize, shape_from_inputs(rw, op)?);
    for (index, input) in op.inputs(rw).to_vec().into_iter().enumerate() {
        let ty: RankedTensorType = input.ty(rw).cast(rw).ok_or("an input is unranked")?;
        shape[along] = ty.shape(rw)[along];
        let known = Tensors::cast(rw, input, with_shape(rw, ty, &shape)?)?;
        if known != input {
            op.set_operand(rw, index, known);
        }
    }
    require(rw.revision() != before, "each input tells all that the others do")
}

fn shared_sizes_to_result(op: ConcatOp, rw: &mut Rewriter<'_>) -> Match {
    let (ty, mut shape) = (op.result_type(rw), shape_from_inputs(rw, op)?);
    // A known size is greater than a dynamic one.
    shape.iter_mut().zip(ty.shape(rw)).for_each(|(size, &told)| *size = told.max(*size));
    require(shape != ty.shape(rw), "the result tells all that the inputs do")?;
    Tensors::retype(rw, op, with_shape(rw, ty, &shape)?)
}
