//! Folds and canonicalizations. Those that compute no type are rules, in `MemRefRules.td`.

mod access;
mod allocation;
mod metadata;
mod views;

use super::{CastOp, MemrefDialect};
use crate::dialects::arith::ArithDialect;
use crate::dialects::shaped::rewriting::{Family, knows_as_much};
use crate::rewrite::{Match, MaterializeConstant, Rewriter, require};
use crate::types::MemRefType;
use crate::{Attribute, Builder, Context, Operation, Type, Value};

impl MaterializeConstant for MemrefDialect {
    fn materialize_constant(
        builder: &mut Builder<'_>,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        ArithDialect::materialize_constant(builder, value, ty)
    }
}

struct Memrefs;

impl Family for Memrefs {
    fn can_cast(cx: &Context, from: Type, to: Type) -> bool {
        CastOp::is_possible(cx, from, to)
    }

    fn build_cast(rw: &mut Rewriter<'_>, value: Value, ty: Type) -> Match<Value> {
        Ok(CastOp::build(rw, ty, value)?.dest(rw))
    }

    fn before_cast(cx: &Context, value: Value) -> Option<Value> {
        better_known(cx, value).map(|(source, _)| source)
    }

    fn with_shape(cx: &Context, ty: Type, shape: &[i64]) -> Option<Type> {
        let ty: MemRefType = ty.cast(cx)?;
        let (element, layout) = (ty.element_type(cx), ty.layout(cx));
        Some(*MemRefType::try_new(cx, shape, element, layout, ty.memory_space(cx)).ok()?)
    }
}

/// The ranked memref that `value` is a cast of.
fn ranked_source(cx: &Context, value: Value) -> Option<(Value, MemRefType)> {
    let source = value.defined_by::<CastOp>(cx)?.source(cx);
    Some((source, source.ty(cx).cast(cx)?))
}

/// Like [`ranked_source`], if the cast only forgets sizes, strides or the offset.
fn better_known(cx: &Context, value: Value) -> Option<(Value, MemRefType)> {
    let numbers = |ty: MemRefType| {
        let (strides, offset) = ty.strides_and_offset(cx)?;
        Some([ty.shape(cx), &strides, &[offset]].concat())
    };
    let (source, ty) = ranked_source(cx, value)?;
    knows_as_much(&numbers(ty)?, &numbers(value.ty(cx).cast(cx)?)?).then_some((source, ty))
}

/// Makes an op that reaches memory do so through what its operands, from the `first` on, are casts of.
fn bypass_casts(op: Operation, first: usize, rw: &mut Rewriter<'_>) -> Match {
    let before = rw.revision();
    for index in first..op.operands(rw).len() {
        if let Some((source, _)) = ranked_source(rw, op.operand(rw, index)) {
            op.set_operand(rw, index, source);
        }
    }
    require(rw.revision() != before, "no operand is a cast of a ranked memref")
}

pub(crate) fn access_without_casts(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    bypass_casts(op, 0, rw)
}

/// The value that is stored keeps its type.
pub(crate) fn store_without_cast(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    bypass_casts(op, 1, rw)
}
