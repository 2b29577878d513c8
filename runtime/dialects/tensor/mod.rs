//! The `tensor` dialect: making tensors, and taking them apart.

crate::include_dialect!("tensor");

mod elements;
mod making;
mod reshape;
mod simplify;
mod slices;

use super::shaped::{name_results, size_query, slice_accessors, slice_builders};
use crate::Context;
use crate::types::RankedTensorType;

name_results! {
    CastOp = "cast",
    CollapseShapeOp = "collapsed",
    ConcatOp = "concat",
    DimOp = "dim",
    ExpandShapeOp = "expanded",
    ExtractOp = "extracted",
    ExtractSliceOp = "extracted_slice",
    FromElementsOp = "from_elements",
    GatherOp = "gather",
    GenerateOp = "generated",
    InsertOp = "inserted",
    InsertSliceOp = "inserted_slice",
    PadOp = "padded",
    RankOp = "rank",
    ReshapeOp = "reshape",
    ScatterOp = "scatter",
    SplatOp = "splat",
}

size_query!(DimOp);
slice_accessors!(ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp);
slice_builders!(ExtractSliceOp: RankedTensorType);

fn initialize(cx: &mut Context) {
    cx.register::<super::arith::ArithDialect>();
    #[cfg(feature = "scf")]
    cx.attach::<dyn super::scf::ParallelCombiningOpInterface, ParallelInsertSliceOp>();
}

impl crate::passes::Inlining for TensorDialect {}

/// The type with the elements and encoding of `like` and this shape, unless a size is negative.
fn with_shape(cx: &Context, like: RankedTensorType, shape: &[i64]) -> Option<RankedTensorType> {
    RankedTensorType::try_new(cx, shape, like.element_type(cx), like.encoding(cx)).ok()
}
