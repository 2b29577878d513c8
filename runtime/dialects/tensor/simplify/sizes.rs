//! Asking for sizes, and moving constant ones into types.

use super::{Tensors, with_shape};
use crate::dialects::shaped::rewriting::{
    Family, canonicalize, constant_dimension, folded, index_attribute, more_static_sizes, to_index,
};
use crate::dialects::shaped::{DYNAMIC, shape_of};
use crate::dialects::tensor::{
    CastOp, DimOp, EmptyOp, ExtractOp, ExtractSliceOp, GenerateOp, InsertOp, InsertSliceOp, RankOp,
    ReshapeOp,
};
use crate::indices::Mixed;
use crate::rewrite::{Constants, Fold, Folded, Match, Rewriter, require};
use crate::{Context, Value, match_view};

canonicalize! {
    DimOp => [dim_of_same_shape, dim_of_reshape],
    EmptyOp => [empty_of_constant_size],
    GenerateOp => [generate_of_constant_size],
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
        let source = self.source(cx);
        let size = match constant_dimension(cx, source, constants.cast(cx, Self::index))? {
            (dim, DYNAMIC) => given_sizes(cx, source)?[dim],
            (_, size) => Mixed::Static(size),
        };
        Some(folded(cx, size))
    }
}

fn dim_of_same_shape(op: DimOp, rw: &mut Rewriter<'_>) -> Match {
    let maker = op.source(rw).defining_op(rw).ok_or("the source is an argument")?;
    let earlier = match_view!(
        rw,
        match maker {
            CastOp(cast) => cast.source(rw),
            InsertOp(insert) => insert.dest(rw),
            InsertSliceOp(insert) => insert.dest(rw),
            _ => return Err("the source does not keep the shape of another".into()),
        }
    );
    require(shape_of(rw, earlier.ty(rw)) != Some(&[]), "that has no dimensions")?;
    op.set_source(rw, earlier);
    Ok(())
}

fn dim_of_reshape(op: DimOp, rw: &mut Rewriter<'_>) -> Match {
    let reshape: ReshapeOp = op.source(rw).defined_by(rw).ok_or("the source is no reshape")?;
    let size = ExtractOp::build(rw, reshape.shape(rw), &[op.index(rw)])?.result(rw);
    let size = to_index(rw, size)?;
    rw.replace(op, [size])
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
