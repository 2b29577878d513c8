//! `pad`.

use super::{Tensors, better_known, tells_as_much, with_shape};
use crate::dialects::shaped::DYNAMIC;
use crate::dialects::shaped::rewriting::{Family, is_size, with_constants};
use crate::dialects::simplify::canonicalizations;
use crate::dialects::tensor::making::yielded;
use crate::dialects::tensor::{CastOp, PadOp};
use crate::hooks::Verify;
use crate::indices::Mixed;
use crate::rewrite::{Match, Rewriter, require};
use crate::{Context, Value};

canonicalizations! {
    PadOp: pad_of_nothing, pad_of_cast, pad_before_cast, constant_padding, pad_of_pad;
}

/// Whether an amount is known to be negative. What that cuts off does not come back with more padding.
fn crops(cx: &Context, op: PadOp) -> bool {
    op.padding(cx).iter().flatten().any(|amount| amount.constant(cx).is_some_and(|it| it < 0))
}

fn pad_of_nothing(op: PadOp, rw: &mut Rewriter<'_>) -> Match {
    let shape = op.result_type(rw).shape(rw);
    // An amount other than zero keeps the shape only if the opposite one cuts as much off.
    let shifts =
        op.padding(rw).iter().flatten().any(|amount| amount.constant(rw).is_some_and(|it| it != 0));
    let keeps_shape = shape == op.source_type(rw).shape(rw) && !shape.contains(&DYNAMIC) && !shifts;
    let adds_nothing = keeps_shape || op.padding(rw).iter().all(|side| Mixed::all_are(rw, side, 0));
    require(adds_nothing && !op.nofold(rw), "it may add something, or is marked to stay")?;
    Tensors::replace(rw, *op, op.source(rw))
}

fn set_padding(op: PadOp, cx: &mut Context, [low, high]: &[Vec<Mixed>; 2]) {
    let (low, high) = (Mixed::split(low), Mixed::split(high));
    op.set_static_low(cx, &low.0);
    op.set_low(cx, &low.1);
    op.set_static_high(cx, &high.0);
    op.set_high(cx, &high.1);
}

/// Gives the result each size that the source and the padding tell.
fn infer_sizes(op: PadOp, rw: &mut Rewriter<'_>) -> Match {
    let (result, [low, high]) = (op.result_type(rw), op.padding(rw));
    let inferred =
        PadOp::padded_type(rw, op.source_type(rw), &low, &high).ok_or("a size is negative")?;
    let pick = |(&inferred, &told): (&i64, &i64)| if inferred == DYNAMIC { told } else { inferred };
    let shape: Vec<_> = inferred.shape(rw).iter().zip(result.shape(rw)).map(pick).collect();
    Tensors::retype(rw, op, with_shape(rw, result, &shape)?)
}

fn pad_of_cast(op: PadOp, rw: &mut Rewriter<'_>) -> Match {
    let (source, _) = better_known(rw, op.source(rw))?;
    op.set_source(rw, source);
    infer_sizes(op, rw)
}

fn pad_before_cast(op: PadOp, rw: &mut Rewriter<'_>) -> Match {
    let result = op.result(rw);
    let cast = result
        .users(rw)
        .next()
        .filter(|_| result.has_one_use(rw))
        .and_then(|user| user.cast::<CastOp>(rw));
    // What a cast asserts holds only where the cast runs.
    let cast = cast
        .filter(|cast| cast.parent_block(rw) == op.parent_block(rw))
        .ok_or("its one user is no cast beside it")?;
    let ty = *cast.dest_type(rw);
    require(tells_as_much(rw, ty, result.ty(rw)), "the cast does not only assert sizes")?;
    result.set_type(rw, ty);
    op.verify_op(rw)?;
    rw.replace(cast, [result])
}

fn constant_padding(op: PadOp, rw: &mut Rewriter<'_>) -> Match {
    let (before, padding) =
        (op.result_type(rw), op.padding(rw).map(|side| with_constants(rw, &side, is_size)));
    require(before.shape(rw).contains(&DYNAMIC), "the sizes are known")?;
    set_padding(op, rw, &padding);
    infer_sizes(op, rw)?;
    require(op.result_type(rw) != before, "no size becomes known")
}

/// The value of all new elements, if the region does nothing but yield it.
fn padding_value(cx: &Context, op: PadOp) -> Option<Value> {
    let region = op.region(cx);
    yielded(cx, region).filter(|value| {
        region.operations(cx).nth(1).is_none() && value.parent_region(cx) != Some(region)
    })
}

#[cfg(feature = "affine")]
fn sum(rw: &mut Rewriter<'_>, a: Mixed, b: Mixed) -> Match<Mixed> {
    crate::dialects::affine::combine(rw, crate::affine::AffineOp::Add, &[a, b])
}

#[cfg(not(feature = "affine"))]
fn sum(rw: &mut Rewriter<'_>, a: Mixed, b: Mixed) -> Match<Mixed> {
    let sum = a.constant(rw).zip(b.constant(rw)).and_then(|(a, b)| a.checked_add(b));
    Ok(sum.filter(|&sum| is_size(sum)).ok_or("the padding is not constant")?.into())
}

fn pad_of_pad(op: PadOp, rw: &mut Rewriter<'_>) -> Match {
    let inner: PadOp = op.source(rw).defined_by(rw).ok_or("the source is not padded")?;
    require(!op.nofold(rw) && !inner.nofold(rw), "one is marked to stay")?;
    require(!crops(rw, op) && !crops(rw, inner), "one cuts something off")?;
    let value = padding_value(rw, op).ok_or("the padding is not one value")?;
    require(padding_value(rw, inner) == Some(value), "the values differ")?;
    let (mut padding, source) = (op.padding(rw), inner.source(rw));
    for (ours, theirs) in padding.iter_mut().flatten().zip(inner.padding(rw).concat()) {
        *ours = sum(rw, *ours, theirs)?;
    }
    op.set_source(rw, source);
    set_padding(op, rw, &padding);
    infer_sizes(op, rw)
}
