//! Changes of shape.

use super::Tensors;
use crate::attributes::DenseElementsAttr;
use crate::dialects::shaped::reshapes::{
    Regroup, Regrouping, merge_regroupings, regroup_before_cast, regrouping_ops, unchanged,
};
use crate::dialects::shaped::rewriting::Family;
use crate::dialects::shaped::{DYNAMIC, shape_of};
use crate::dialects::simplify::canonicalizations;
use crate::dialects::tensor::{
    CollapseShapeOp, DimOp, ExpandShapeOp, FromElementsOp, ReshapeOp, SplatOp,
};
use crate::hooks::Verify;
use crate::indices::Mixed;
use crate::rewrite::{Constants, Fold, Folded, Match, Rewriter, require};
use crate::types::ShapedType;
use crate::{Attribute, Context, Operation, Type, Value};

canonicalizations! {
    CollapseShapeOp: merge_regroupings::<Tensors>, regrouped_elements, regroup_before_cast::<Tensors>;
    ExpandShapeOp: merge_regroupings::<Tensors>, regrouped_elements, regroup_before_cast::<Tensors>;
}

impl Regroup for Tensors {
    regrouping_ops!();

    fn result_type(cx: &Context, regrouping: &Regrouping, shape: &[i64]) -> Option<Type> {
        Self::with_shape(cx, regrouping.ty, shape)
    }

    fn is_plain(_: &Context, _: Type) -> bool {
        true
    }
}

/// The numbers of `constant` as a `ty`.
fn reshaped(cx: &Context, constant: Option<Attribute>, ty: Type) -> Option<Folded> {
    let (numbers, ty) = (constant?.cast::<DenseElementsAttr>(cx)?, ty.cast::<ShapedType>(cx)?);
    let fits = ty.element_count(cx) == Some(numbers.len(cx));
    DenseElementsAttr::from_bytes(cx, ty, numbers.bytes(cx).filter(|_| fits)?.to_vec())
        .ok()
        .map(Folded::from)
}

impl Fold for CollapseShapeOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        let constant = || reshaped(cx, constants.get(cx, Self::src), *self.result_type(cx));
        unchanged::<Tensors>(cx, **self).map(Folded::from).or_else(constant)
    }
}

impl Fold for ExpandShapeOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        let constant = || reshaped(cx, constants.get(cx, Self::src), *self.result_type(cx));
        unchanged::<Tensors>(cx, **self).map(Folded::from).or_else(constant)
    }
}

impl Fold for ReshapeOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        if let Some(constant) = reshaped(cx, constants.get(cx, Self::source), *self.result_type(cx))
        {
            return Some(constant);
        }
        let source = self.source(cx);
        let shape = shape_of(cx, source.ty(cx))?;
        let is_size_of = |dim: usize, size: Value| match size.defined_by::<DimOp>(cx) {
            Some(asked) => asked.source(cx) == source && asked.dimension(cx) == Some(dim),
            None => shape[dim] != DYNAMIC && size.constant_int(cx) == Some(shape[dim]),
        };
        let asks_own_sizes = self.shape(cx).defined_by::<FromElementsOp>(cx).is_some_and(|sizes| {
            let sizes = sizes.elements(cx);
            sizes.len() == shape.len()
                && sizes.iter().enumerate().all(|(dim, &size)| is_size_of(dim, size))
        });
        // The fold counts only if the result has the type of the source.
        (shape.len() < 2 || !shape.contains(&DYNAMIC) || asks_own_sizes).then(|| source.into())
    }
}

/// Makes the elements in the new shape from the start.
fn regrouped_elements(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    let (source, ty) = (op.operand(rw, 0), op.result(rw, 0).ty(rw));
    let is_static = |ty: Type| shape_of(rw, ty).is_some_and(|shape| !shape.contains(&DYNAMIC));
    require(is_static(source.ty(rw)) && is_static(ty), "a size is dynamic")?;
    if let Some(splat) = source.defined_by::<SplatOp>(rw) {
        let splat = SplatOp::build(rw, ty, splat.input(rw), &[])?;
        return rw.replace_with_op(op, splat);
    }
    let listed: FromElementsOp =
        source.defined_by(rw).ok_or("the elements of the source are not known")?;
    let elements = listed.elements(rw).to_vec();
    let listed = FromElementsOp::build(rw, ty, &elements)?;
    listed.verify_op(rw)?;
    rw.replace_with_op(op, listed)
}
