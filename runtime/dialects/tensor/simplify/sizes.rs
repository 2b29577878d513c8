//! Asking for sizes, and moving constant ones into types.

use super::{Tensors, with_shape};
use crate::dialects::shaped::rewriting::{Family, fold_dim, index_attribute, more_static_sizes};
use crate::dialects::shaped::shape_of;
use crate::dialects::simplify::canonicalizations;
use crate::dialects::tensor::{
    CastOp, DimOp, EmptyOp, ExtractSliceOp, GenerateOp, InsertOp, InsertSliceOp, RankOp,
};
use crate::indices::Mixed;
use crate::rewrite::{Constants, Fold, Folded, Match, Rewriter, require};
use crate::{Context, Value, match_view};

canonicalizations! {
    DimOp: dim_of_same_shape;
    EmptyOp: empty_of_constant_size;
    GenerateOp: generate_of_constant_size;
}

impl Fold for RankOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        Some(index_attribute(cx, shape_of(cx, *self.tensor_type(cx))?.len() as i64).into())
    }
}

/// The sizes that the op which made `tensor` was given.
fn given_sizes(cx: &Context, tensor: Value) -> Option<Vec<Mixed>> {
    let (op, shape) = (tensor.defining_op(cx)?, shape_of(cx, tensor.ty(cx))?);
    let sizes = match_view!(
        cx,
        match op {
            EmptyOp(empty) => empty.sizes(cx),
            GenerateOp(generate) => Mixed::join(shape, generate.dynamic_extents(cx)),
            ExtractSliceOp(slice) => slice.slice(cx).sizes,
            _ => return None,
        }
    );
    (sizes.len() == shape.len()).then_some(sizes)
}

impl Fold for DimOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        fold_dim(cx, self.source(cx), constants.cast(cx, Self::index), given_sizes)
    }
}

/// The tensor that `tensor` is a changed copy of.
fn original(cx: &Context, tensor: Value) -> Option<Value> {
    let op = tensor.defining_op(cx)?;
    let original = match_view!(
        cx,
        match op {
            CastOp(cast) => cast.source(cx),
            InsertOp(insert) => insert.dest(cx),
            InsertSliceOp(insert) => insert.dest(cx),
            _ => return None,
        }
    );
    // No size can be asked of a tensor of rank 0.
    (shape_of(cx, original.ty(cx)) != Some(&[])).then_some(original)
}

fn dim_of_same_shape(op: DimOp, rw: &mut Rewriter<'_>) -> Match {
    /// To follow a longer chain from each of its links would take quadratic time.
    const MAX_COPIES: usize = 128;
    let copies = std::iter::successors(original(rw, op.source(rw)), |&copy| original(rw, copy));
    let (count, first) =
        copies.take(MAX_COPIES + 1).enumerate().last().ok_or("the source is no copy")?;
    require(count < MAX_COPIES, "the original is too far away")?;
    op.set_source(rw, first);
    Ok(())
}

fn empty_of_constant_size(op: EmptyOp, rw: &mut Rewriter<'_>) -> Match {
    let ty = op.result_type(rw);
    let (shape, sizes) = more_static_sizes(rw, ty.shape(rw), op.dynamic_sizes(rw))?;
    op.set_dynamic_sizes(rw, &sizes);
    Tensors::retype(rw, op, with_shape(rw, ty, &shape)?)
}

fn generate_of_constant_size(op: GenerateOp, rw: &mut Rewriter<'_>) -> Match {
    let ty = op.result_type(rw);
    let (shape, sizes) = more_static_sizes(rw, ty.shape(rw), op.dynamic_extents(rw))?;
    op.set_dynamic_extents(rw, &sizes);
    Tensors::retype(rw, op, with_shape(rw, ty, &shape)?)
}
