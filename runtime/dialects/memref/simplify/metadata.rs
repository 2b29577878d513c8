//! The ops that ask for sizes and strides, and the one that sets them.

use super::{Memrefs, access_without_casts, ranked_source};
use crate::dialects::arith::IndexCastOp;
use crate::dialects::memref::{
    AllocOp, AllocaOp, CastOp, DimOp, ExtractStridedMetadataOp, LoadOp, RankOp, ReinterpretCastOp,
    ReshapeOp, SubViewOp, ViewOp, view_type,
};
use crate::dialects::shaped::rewriting::{
    Family, fold_dim, index_attribute, is_size, materialize, with_constants,
};
use crate::dialects::shaped::{DYNAMIC, kept, shape_of};
use crate::dialects::simplify::{MAX_SCAN, canonicalizations};
use crate::indices::{Mixed, Slice};
use crate::rewrite::{Constants, Fold, Folded, Match, Rewriter, require};
use crate::types::MemRefType;
use crate::{Context, Value, match_view};

canonicalizations! {
    DimOp: access_without_casts, dim_of_reshape;
    ExtractStridedMetadataOp: known_metadata, metadata_of_cast;
    ReinterpretCastOp: reassembled_memref, reinterpreted_view, constant_layout;
}

impl Fold for RankOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        Some(index_attribute(cx, shape_of(cx, *self.memref_type(cx))?.len() as i64).into())
    }
}

/// The sizes that the op which made `memref` was given.
fn given_sizes(cx: &Context, memref: Value) -> Option<Vec<Mixed>> {
    let (op, shape) = (memref.defining_op(cx)?, shape_of(cx, memref.ty(cx))?);
    Some(match_view!(
        cx,
        match op {
            AllocOp(alloc) => Mixed::join(shape, alloc.dynamic_sizes(cx)),
            AllocaOp(alloca) => Mixed::join(shape, alloca.dynamic_sizes(cx)),
            ViewOp(view) => Mixed::join(shape, view.sizes(cx)),
            SubViewOp(view) => kept(&view.slice(cx).sizes, &view.dropped_dims(cx)?),
            ReinterpretCastOp(cast) => cast.slice(cx).sizes,
            _ => return None,
        }
    ))
}

impl Fold for DimOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        fold_dim(cx, self.source(cx), constants.cast(cx, Self::index), given_sizes)
    }
}

/// The size is read where the reshape read it, since the memory that holds it may change.
fn dim_of_reshape(op: DimOp, rw: &mut Rewriter<'_>) -> Match {
    let reshape: ReshapeOp = op.source(rw).defined_by(rw).ok_or("the source is no reshape")?;
    let (index, block) = (op.index(rw), reshape.parent_block(rw));
    require(op.parent_block(rw) == block, "the reshape may run without it")?;
    let is_late = index
        .defining_op(rw)
        .is_some_and(|maker| maker.parent_block(rw) == block && reshape.is_before(rw, maker));
    require(!is_late, "the index is made after the reshape")?;
    let rank = shape_of(rw, reshape.shape(rw).ty(rw)).and_then(|shape| shape.first().copied());
    let is_inside =
        index.constant_int(rw).zip(rank).is_some_and(|(index, rank)| (0..rank).contains(&index));
    let between =
        std::iter::successors(Some(*reshape), |it| it.next(rw)).take_while(|&it| it != *op);
    require(
        is_inside
            || between.enumerate().all(|(count, it)| {
                count < MAX_SCAN && it.regions(rw).is_empty() && it.memory_effects(rw).is_some()
            }),
        "a call before it may check the index",
    )?;
    rw.set_insertion_point(crate::InsertionPoint::After(*reshape));
    let (mut size, ty) = (LoadOp::build(rw, reshape.shape(rw), &[index])?.result(rw), index.ty(rw));
    if size.ty(rw) != ty {
        size = IndexCastOp::build(rw, ty, size)?.out(rw);
    }
    rw.replace(op, [size])
}

/// The offset, the sizes and the strides that `ty` holds.
fn numbers_of(cx: &Context, ty: MemRefType) -> Option<[Vec<i64>; 3]> {
    let (strides, offset) = ty.strides_and_offset(cx)?;
    Some([vec![offset], ty.shape(cx).to_vec(), strides])
}

/// `layout`, with numbers wherever `ty` or a constant gives one.
fn best_known(cx: &Context, layout: &Slice, ty: MemRefType) -> Option<Slice> {
    let [offset, sizes, strides] = numbers_of(cx, ty)?;
    let merge = |given: &[Mixed], typed: Vec<i64>, fits| {
        let given = with_constants(cx, given, fits).into_iter().zip(typed);
        given.map(|(given, typed)| if typed == DYNAMIC { given } else { typed.into() }).collect()
    };
    Some(Slice {
        offsets: merge(&layout.offsets, offset, is_size),
        sizes: merge(&layout.sizes, sizes, is_size),
        strides: merge(&layout.strides, strides, |_| true),
    })
}

fn known_metadata(op: ExtractStridedMetadataOp, rw: &mut Rewriter<'_>) -> Match {
    let (before, numbers) =
        (rw.revision(), numbers_of(rw, op.source_type(rw)).ok_or("the layout is unknown")?);
    for (position, number) in (1..).zip(numbers.concat()) {
        let result = (*op).result(rw, position);
        if number != DYNAMIC && !result.is_unused(rw) {
            let constant = materialize(rw, number.into())?;
            result.replace_all_uses_with(rw, constant);
        }
    }
    require(rw.revision() != before, "the type tells nothing that is used")
}

fn metadata_of_cast(op: ExtractStridedMetadataOp, rw: &mut Rewriter<'_>) -> Match {
    let source =
        ranked_source(rw, op.source(rw)).filter(|(_, ty)| ty.strides_and_offset(rw).is_some());
    op.set_source(rw, source.ok_or("the source is no cast of a strided memref")?.0);
    Ok(())
}

impl Fold for ReinterpretCastOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        let is_settled = !numbers_of(cx, self.result_type(cx))?.concat().contains(&DYNAMIC);
        is_settled.then(|| self.source(cx).into())
    }
}

/// Only the buffer of the source counts, so a view of it need not be made.
fn reinterpreted_view(op: ReinterpretCastOp, rw: &mut Rewriter<'_>) -> Match {
    let view = op.source(rw).defining_op(rw).ok_or("the source is an argument")?;
    let keeps_buffer = match_view!(
        rw,
        match view {
            SubViewOp(view) => Mixed::all_are(rw, &view.slice(rw).offsets, 0),
            _ =>
                view.is::<CastOp>(rw)
                    || view.is::<ReinterpretCastOp>(rw)
                    || view.is::<ExtractStridedMetadataOp>(rw),
        }
    );
    require(keeps_buffer, "the source is no view of the start of a buffer")?;
    let source = view.operand(rw, 0);
    op.set_source(rw, source);
    Ok(())
}

fn reassembled_memref(op: ReinterpretCastOp, rw: &mut Rewriter<'_>) -> Match {
    let parts: ExtractStridedMetadataOp =
        op.source(rw).defined_by(rw).ok_or("the source is no base buffer")?;
    let mixed = |values: &[Value]| values.iter().copied().map(Mixed::Dynamic).collect();
    let whole = Slice {
        offsets: mixed(&[parts.offset(rw)]),
        sizes: mixed(parts.sizes(rw)),
        strides: mixed(parts.strides(rw)),
    };
    let (before, after) = (
        best_known(rw, &whole, parts.source_type(rw)),
        best_known(rw, &op.slice(rw), op.result_type(rw)),
    );
    require(before.is_some() && before == after, "the layout may differ")?;
    Memrefs::replace(rw, *op, parts.source(rw))
}

fn constant_layout(op: ReinterpretCastOp, rw: &mut Rewriter<'_>) -> Match {
    let (layout, ty) = (op.slice(rw), op.result_type(rw));
    let known = best_known(rw, &layout, ty)
        .filter(|known| *known != layout)
        .ok_or("no operand is a constant")?;
    let [(offset, _), (sizes, _), (strides, _)] = known.split();
    let ty = view_type(rw, ty, &sizes, Some((&strides, offset[0]))).ok_or("a size is negative")?;
    op.set_slice(rw, &known);
    Memrefs::retype(rw, op, *ty)
}
