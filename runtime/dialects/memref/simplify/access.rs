//! The ops that touch memory.

use super::{access_without_casts, better_known, ranked_source, store_without_cast};
use crate::dialects::memref::{
    AtomicRMWOp, CopyOp, DeallocOp, DmaStartOp, DmaWaitOp, LoadOp, PrefetchOp, StoreOp,
};
use crate::dialects::shaped::{may_all_equal, shape_of};
use crate::dialects::simplify::canonicalizations;
use crate::rewrite::{Match, Rewriter, require};
use crate::{Context, Value};

canonicalizations! {
    AtomicRMWOp: access_without_casts;
    CopyOp: copy_without_casts;
    DeallocOp: access_without_casts;
    DmaStartOp: access_without_casts;
    DmaWaitOp: access_without_casts;
    LoadOp: access_without_casts;
    PrefetchOp: access_without_casts;
    StoreOp: store_without_cast;
}

/// What `value` is a cast of, if that tells no less of the shape.
fn uncast(cx: &Context, value: Value) -> Value {
    let keeps_shape =
        |(source, _): &(Value, _)| shape_of(cx, source.ty(cx)) == shape_of(cx, value.ty(cx));
    let source = better_known(cx, value).or_else(|| ranked_source(cx, value).filter(keeps_shape));
    source.map_or(value, |(source, _)| source)
}

fn copy_without_casts(op: CopyOp, rw: &mut Rewriter<'_>) -> Match {
    let operands = [op.source(rw), op.target(rw)].map(|operand| uncast(rw, operand));
    require(operands != op.operands(rw), "no operand is a cast that can go")?;
    let [source, target] = operands.map(|operand| shape_of(rw, operand.ty(rw)));
    require(source.zip(target).is_none_or(|(a, b)| may_all_equal(a, b)), "the shapes differ")?;
    op.set_operands(rw, &operands);
    Ok(())
}
