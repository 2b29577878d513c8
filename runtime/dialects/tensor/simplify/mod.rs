//! Folds and canonicalizations. Those that compute no type are rules, in `TensorRules.td`.

mod casts;
mod elements;
mod padding;
mod reshapes;
mod sizes;
mod slices;
mod speculation;
pub(super) mod terms;

use super::{CastOp, TensorDialect};
use crate::attributes::DenseElementsAttr;
use crate::dialects::arith::ArithDialect;
use crate::dialects::shaped::rewriting::{Family, knows_as_much};
use crate::rewrite::{Folded, Match, MaterializeConstant, Rewriter};
use crate::types::{RankedTensorType, ShapedType};
use crate::{Attribute, Builder, Context, Type, Value};

impl MaterializeConstant for TensorDialect {
    fn materialize_constant(
        builder: &mut Builder<'_>,
        value: Attribute,
        ty: Type,
    ) -> Option<Value> {
        #[cfg(feature = "complex")]
        if ty.is::<crate::types::ComplexType>(builder) {
            return crate::dialects::complex::ComplexDialect::materialize_constant(
                builder, value, ty,
            );
        }
        ArithDialect::materialize_constant(builder, value, ty)
    }
}

struct Tensors;

impl Family for Tensors {
    fn can_cast(cx: &Context, from: Type, to: Type) -> bool {
        CastOp::is_possible(cx, from, to)
    }

    fn build_cast(rw: &mut Rewriter<'_>, value: Value, ty: Type) -> Match<Value> {
        Ok(CastOp::build(rw, ty, value)?.dest(rw))
    }

    fn before_cast(cx: &Context, value: Value) -> Option<Value> {
        better_known(cx, value).ok().map(|(source, _)| source)
    }

    fn with_shape(cx: &Context, ty: Type, shape: &[i64]) -> Option<Type> {
        with_shape(cx, ty.cast(cx)?, shape).ok()
    }
}

/// Whether `a` tells all that `b` does of a tensor.
fn tells_as_much(cx: &Context, a: Type, b: Type) -> bool {
    let both = a.cast::<RankedTensorType>(cx).zip(b.cast::<RankedTensorType>(cx));
    both.is_some_and(|(a, b)| {
        a.encoding(cx) == b.encoding(cx) && knows_as_much(a.shape(cx), b.shape(cx))
    })
}

/// The tensor that `value` is a cast of, if the cast only forgets sizes.
fn better_known(cx: &Context, value: Value) -> Match<(Value, RankedTensorType)> {
    let source = value.defined_by::<CastOp>(cx).ok_or("the operand is no cast")?.source(cx);
    let ty = source.ty(cx).cast(cx).filter(|_| tells_as_much(cx, source.ty(cx), value.ty(cx)));
    Ok((source, ty.ok_or("the cast does not only forget")?))
}

fn with_shape(cx: &Context, like: RankedTensorType, shape: &[i64]) -> Match<Type> {
    Ok(*super::with_shape(cx, like, shape).ok_or("a size is negative")?)
}

/// The one value of all elements of `constant`.
fn splat_value(cx: &Context, constant: Option<Attribute>) -> Option<Attribute> {
    constant?.cast::<DenseElementsAttr>(cx).filter(|dense| dense.is_splat(cx))?.values(cx).next()
}

/// The constant of type `ty` with these elements, or all equal to the one.
fn dense(cx: &Context, ty: Type, elements: &[Attribute]) -> Option<Folded> {
    DenseElementsAttr::try_new(cx, ty.cast::<ShapedType>(cx)?, elements).ok().map(Folded::from)
}
