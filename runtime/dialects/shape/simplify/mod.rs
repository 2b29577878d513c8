//! Folds and canonicalizations. An extent of [`ShapedType::DYNAMIC`] in a constant is one that is not known.

mod broadcasts;
mod constraints;
mod folds;
mod tensors;

use self::broadcasts::*;
use self::constraints::*;
use self::tensors::*;
use super::*;
use crate::attributes::BoolAttr;
use crate::dialects::arith::ArithDialect;
use crate::dialects::simplify::canonicalizations;
use crate::rewrite::{
    Match, MaterializeConstant, Rewriter, add_canonicalizations, drop_unused_inputs, require,
};
use crate::types::ShapedType;

canonicalizations! {
    AssumingOp: assume_nothing, drop_unused_inputs;
    AssumingAllOp: flatten_witnesses, drop_passing_witnesses, drop_implied_broadcasts,
        chain_equalities, drop_repeated_operands;
    BroadcastOp: give_exact_length, combine_constant_shapes, forward_only_shape, look_through_casts,
        drop_repeated_operands, drop_empty_shapes;
    CstrBroadcastableOp: look_through_casts, drop_repeated_operands, drop_empty_shapes;
    IsBroadcastableOp: drop_repeated_operands;
    ShapeOfOp: shape_of_reshape, static_shape;
}

pub(super) fn attach(cx: &mut Context) {
    add_canonicalizations(cx, |_, patterns| tensors::add_patterns(patterns));
}

impl MaterializeConstant for ShapeDialect {
    fn materialize_constant(
        builder: &mut Builder<'_>,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        let is_number = ty.is::<IndexType>(builder) || ty == Type::integer(builder, 1);
        let op: Operation = if is_number || crate::arithmetic::is_poison(builder, value) {
            return ArithDialect::materialize_constant(builder, value, ty);
        } else if ty.is::<SizeType>(builder) {
            ConstSizeOp::build(builder, value.cast::<IntegerAttr>(builder)?.value(builder)?)
                .ok()?
                .into()
        } else if ty.is::<WitnessType>(builder) {
            ConstWitnessOp::build(builder, value.cast::<BoolAttr>(builder)?.value(builder))
                .ok()?
                .into()
        } else {
            let extents = value.cast::<DenseElementsAttr>(builder)?;
            let is_list = extent_tensor_length(builder, *extents.ty(builder)).is_some();
            let fits = is_list && (ty.is::<ShapeType>(builder) || ty == *extents.ty(builder));
            fits.then(|| ConstShapeOp::build_with_types(builder, ty, extents).ok())??.into()
        };
        Some(op.result(builder, 0))
    }
}

/// A splat may stand for more extents than memory holds.
const MAX_RANK: u64 = 1 << 16;

/// The extents of a constant shape.
fn extents(cx: &Context, constant: Option<Attribute>) -> Option<Vec<i64>> {
    let extents = constant?.cast::<DenseElementsAttr>(cx).filter(|it| it.len(cx) <= MAX_RANK)?;
    Some(extents.integers(cx)?.collect())
}

/// Like [`extents`], if each is known.
fn known_extents(cx: &Context, constant: Option<Attribute>) -> Option<Vec<i64>> {
    extents(cx, constant).filter(|extents| !extents.contains(&ShapedType::DYNAMIC))
}

/// The sizes in the type of the value that `shape` is the shape of.
fn sizes_behind(cx: &Context, shape: Value) -> Option<&[i64]> {
    shape.defined_by::<ShapeOfOp>(cx)?.arg(cx).ty(cx).cast::<ShapedType>(cx)?.shape(cx)
}

fn drop_repeated_operands(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    let mut seen = rustc_hash::FxHashSet::default();
    let is_first: Vec<_> = op.operands(rw).iter().map(|&operand| seen.insert(operand)).collect();
    keep_operands(op, rw, &is_first)
}

fn keep_operands(op: Operation, rw: &mut Rewriter<'_>, is_kept: &[bool]) -> Match {
    let fewest = if op.is::<CstrBroadcastableOp>(rw) { 2 } else { 1 };
    require(is_kept.iter().filter(|&&is_kept| is_kept).count() >= fewest, "too few would be left")?;
    op.retain_operands(rw, |index| is_kept[index]);
    Ok(())
}
