//! Casts and views.

use super::allocation::more_static;
use super::{Memrefs, better_known, ranked_source};
use crate::affine::AffineExpr;
use crate::attributes::{AffineMapAttr, IntegerAttr};
use crate::dialects::memref::reshape::permutation_of;
use crate::dialects::memref::{
    AllocOp, AssumeAlignmentOp, CastOp, CollapseShapeOp, ExpandShapeOp, MemorySpaceCastOp,
    SubViewOp, TransposeOp, ViewOp, has_identity_layout,
};
use crate::dialects::shaped::reshapes::{
    Regroup, Regrouping, merge_regroupings, regroup_before_cast, regrouping_ops, unchanged,
};
use crate::dialects::shaped::rewriting::{
    Family, is_leading_slice, is_whole_slice, more_static_slice,
};
use crate::dialects::shaped::{DYNAMIC, kept};
use crate::dialects::simplify::canonicalizations;
use crate::hooks::Verify;
use crate::indices::{Mixed, Slice};
use crate::rewrite::{Constants, Fold, Folded, Match, Rewriter, require};
use crate::{Context, Operation, Type, Value};

canonicalizations! {
    CollapseShapeOp: merge_regroupings::<Memrefs>, regroup_before_cast::<Memrefs>;
    ExpandShapeOp: merge_regroupings::<Memrefs>, regroup_before_cast::<Memrefs>;
    SubViewOp: constant_subview, subview_of_cast, subview_of_everything;
    TransposeOp: transpose_of_transpose;
    ViewOp: view_of_constant_size, view_of_cast;
}

// A fold to a value of another type than the result's does not count, so these need not compare the types.

impl Fold for CastOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        Some(self.source(cx).into())
    }
}

impl Fold for MemorySpaceCastOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        Some(self.source(cx).into())
    }
}

impl Fold for TransposeOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        self.permutation(cx).is_identity(cx).then(|| self.r#in(cx).into())
    }
}

impl Fold for ViewOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        let shift = constants.cast::<IntegerAttr, _>(cx, Self::byte_shift)?.value(cx)?;
        (shift == 0 && !self.result_type(cx).shape(cx).contains(&DYNAMIC))
            .then(|| self.source(cx).into())
    }
}

impl Fold for AssumeAlignmentOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        let inner: Self = self.memref(cx).defined_by(cx)?;
        (inner.alignment(cx) >= self.alignment(cx)).then(|| self.memref(cx).into())
    }
}

fn transpose_of_transpose(op: TransposeOp, rw: &mut Rewriter<'_>) -> Match {
    let inner: TransposeOp = op.r#in(rw).defined_by(rw).ok_or("the source is no transpose")?;
    let order = permutation_of(rw, op.permutation(rw)).ok_or("it has no permutation")?;
    let results: Vec<AffineExpr> =
        order.iter().map(|&dim| inner.permutation(rw).results(rw)[dim]).collect();
    let (source, both) = (inner.r#in(rw), AffineMapAttr::new(rw, order.len() as u32, 0, &results));
    op.set_in(rw, source);
    op.set_permutation(rw, both);
    Ok(op.verify_op(rw)?)
}

fn view_of_constant_size(op: ViewOp, rw: &mut Rewriter<'_>) -> Match {
    let (ty, sizes) = more_static(rw, op.result_type(rw), op.sizes(rw))?;
    op.set_sizes(rw, &sizes);
    Memrefs::retype(rw, op, ty)
}

fn view_of_cast(op: ViewOp, rw: &mut Rewriter<'_>) -> Match {
    let source = ranked_source(rw, op.source(rw))
        .filter(|(source, _)| source.defined_by::<AllocOp>(rw).is_some());
    op.set_source(rw, source.ok_or("the source is no cast of an allocation")?.0);
    Ok(op.verify_op(rw)?)
}

/// Makes `op` take `slice` of `source`, and leave out the dimensions that it did.
fn retake(op: SubViewOp, rw: &mut Rewriter<'_>, source: Value, slice: &Slice) -> Match {
    let dropped = op.dropped_dims(rw).ok_or("it is not valid")?;
    op.set_source(rw, source);
    op.set_slice(rw, slice);
    let ty = SubViewOp::slice_type(rw, op.source_type(rw), slice, &dropped)
        .ok_or("the source has no strides")?;
    Memrefs::retype(rw, op, *ty)
}

fn constant_subview(op: SubViewOp, rw: &mut Rewriter<'_>) -> Match {
    let slice = more_static_slice(rw, &op.slice(rw))?;
    retake(op, rw, op.source(rw), &slice)
}

fn subview_of_cast(op: SubViewOp, rw: &mut Rewriter<'_>) -> Match {
    let (source, _) =
        better_known(rw, op.source(rw)).ok_or("the source is no cast that forgets")?;
    retake(op, rw, source, &op.slice(rw))
}

fn subview_of_everything(op: SubViewOp, rw: &mut Rewriter<'_>) -> Match {
    let (source, slice) = (op.source(rw), op.slice(rw));
    let repeats_inner = source.defined_by::<SubViewOp>(rw).is_some_and(|inner| {
        let sizes = inner.dropped_dims(rw).map(|dropped| kept(&inner.slice(rw).sizes, &dropped));
        sizes.is_some_and(|sizes| is_leading_slice(rw, &slice, &sizes))
    });
    require(repeats_inner || is_whole_slice(rw, &slice, source.ty(rw)), "it may take only a part")?;
    Memrefs::replace(rw, *op, source)
}

impl Regroup for Memrefs {
    regrouping_ops!();

    fn result_type(cx: &Context, regrouping: &Regrouping, shape: &[i64]) -> Option<Type> {
        let (source, groups) = (regrouping.source.ty(cx).cast(cx)?, &regrouping.groups);
        Some(*match regrouping.sizes {
            Some(_) => ExpandShapeOp::expanded_type(cx, source, shape, groups)?,
            None => CollapseShapeOp::collapsed_type(cx, source, groups)?,
        })
    }

    fn is_plain(cx: &Context, ty: Type) -> bool {
        ty.cast(cx).is_some_and(|ty| has_identity_layout(cx, ty))
    }
}

impl Fold for CollapseShapeOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        unchanged::<Memrefs>(cx, **self).map(Folded::from)
    }
}

impl Fold for ExpandShapeOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        unchanged::<Memrefs>(cx, **self).map(Folded::from)
    }
}
