//! Changes of shape.

use super::{Tensors, better_known, with_shape};
use crate::attributes::DenseElementsAttr;
use crate::dialects::shaped::reshapes::{Regroup, Regrouping, merge_regroupings, unchanged};
use crate::dialects::shaped::rewriting::{Family, canonicalize, is_size, with_constants};
use crate::dialects::shaped::{DYNAMIC, collapsed_size, shape_of};
use crate::dialects::tensor::{
    CollapseShapeOp, DimOp, ExpandShapeOp, FromElementsOp, ReshapeOp, SplatOp,
};
use crate::hooks::Verify;
use crate::indices::Mixed;
use crate::rewrite::{Constants, Fold, Folded, Match, Rewriter, require};
use crate::types::{RankedTensorType, ShapedType};
use crate::{Attribute, Context, Operation, Type, Value, match_view};

canonicalize! {
    CollapseShapeOp => [merge_regroupings::<Tensors>, regrouped_elements, collapse_of_cast],
    ExpandShapeOp => [merge_regroupings::<Tensors>, regrouped_elements, expand_of_cast],
    ReshapeOp => [reshape_of_reshape],
}

impl Regroup for Tensors {
    fn regrouping(cx: &Context, op: Operation) -> Option<Regrouping> {
        let (groups, sizes) = match_view!(
            cx,
            match op {
                CollapseShapeOp(op) => (op.reassociation(cx), None),
                ExpandShapeOp(op) => (op.reassociation(cx), Some(op.sizes(cx))),
                _ => return None,
            }
        );
        Some(Regrouping { source: op.operand(cx, 0), ty: op.result(cx, 0).ty(cx), groups, sizes })
    }

    fn build(
        rw: &mut Rewriter<'_>,
        Regrouping { source, ty, groups, sizes }: &Regrouping,
    ) -> Match<Value> {
        let Some((numbers, values)) = sizes.as_deref().map(Mixed::split) else {
            let op = CollapseShapeOp::build(rw, *ty, *source, groups)?;
            return Ok(op.verify_op(rw).map(|()| op.result(rw))?);
        };
        let op = ExpandShapeOp::build(rw, *ty, *source, groups, &values, &numbers)?;
        Ok(op.verify_op(rw).map(|()| op.result(rw))?)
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

fn reshape_of_reshape(op: ReshapeOp, rw: &mut Rewriter<'_>) -> Match {
    let source =
        op.source(rw).defined_by::<ReshapeOp>(rw).ok_or("the source is no reshape")?.source(rw);
    op.set_source(rw, source);
    Ok(op.verify_op(rw)?)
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

fn collapse_of_cast(op: CollapseShapeOp, rw: &mut Rewriter<'_>) -> Match {
    let (source, ty) = better_known(rw, op.src(rw))?;
    let shape = CollapseShapeOp::collapsed_type(rw, ty, &op.reassociation(rw))
        .ok_or("it is not valid")?
        .shape(rw);
    let ty = with_shape(rw, op.result_type(rw).cast(rw).ok_or("it is not valid")?, shape)?;
    op.set_src(rw, source);
    Tensors::retype(rw, op, ty)
}

/// Moves the constant sizes of a group into the type, where the size that they split was known before a cast.
fn expand_of_cast(op: ExpandShapeOp, rw: &mut Rewriter<'_>) -> Match {
    let (source, known) = better_known(rw, op.src(rw))?;
    let (groups, old) = (op.reassociation(rw), op.sizes(rw));
    let result: RankedTensorType = op.result_type(rw).cast(rw).ok_or("it is not valid")?;
    let (constants, mut sizes, mut shape) =
        (with_constants(rw, &old, is_size), old.clone(), result.shape(rw).to_vec());
    for (group, _) in groups.iter().zip(known.shape(rw)).filter(|(_, size)| **size != DYNAMIC) {
        for dim in group.iter().map(|&dim| dim as usize) {
            // A known size is greater than a dynamic one.
            (sizes[dim], shape[dim]) = (constants[dim], shape[dim].max(constants[dim].number()));
        }
    }
    require(sizes != old, "no size is a constant")?;
    let collapsed: Vec<_> = groups.iter().map(|group| collapsed_size(&shape, group)).collect();
    let (source, (numbers, values)) =
        (Tensors::cast(rw, source, with_shape(rw, known, &collapsed)?)?, Mixed::split(&sizes));
    op.set_src(rw, source);
    op.set_static_output_shape(rw, &numbers);
    op.set_output_shape(rw, &values);
    Tensors::retype(rw, op, with_shape(rw, result, &shape)?)
}
