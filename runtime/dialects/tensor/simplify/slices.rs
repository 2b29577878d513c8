//! Taking and replacing slices.

use super::casts::learn_sizes;
use super::{Tensors, better_known, dense, splat_value, with_shape};
use crate::Context;
use crate::dialects::shaped::kept;
use crate::dialects::shaped::rewriting::{Family, is_whole_slice, more_static_slice};
use crate::dialects::simplify::canonicalizations;
use crate::dialects::tensor::{ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp};
use crate::hooks::Verify;
use crate::rewrite::{Constants, Fold, Folded, Match, Rewriter, require};

canonicalizations! {
    ExtractSliceOp: constant_slice, slice_of_cast;
    InsertSliceOp: overwritten_slice, InsertSliceOp::constant_destination, InsertSliceOp::insertion_of_cast, insertion_into_cast;
    ParallelInsertSliceOp: ParallelInsertSliceOp::constant_destination, ParallelInsertSliceOp::insertion_of_cast;
}

impl Fold for ExtractSliceOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        let (source, slice) = (self.source(cx), self.slice(cx));
        if let Some(element) = splat_value(cx, constants.get(cx, Self::source)) {
            return dense(cx, *self.result_type(cx), &[element]);
        }
        if is_whole_slice(cx, &slice, source.ty(cx)) {
            return Some(source.into());
        }
        let insert: InsertSliceOp = source.defined_by(cx)?;
        // Types that are equal may still leave out different dimensions, but all of those have size 1.
        insert.slice(cx).is_same(cx, &slice).then(|| insert.source(cx).into())
    }
}

fn constant_slice(op: ExtractSliceOp, rw: &mut Rewriter<'_>) -> Match {
    let (slice, dropped) =
        (more_static_slice(rw, &op.slice(rw))?, op.dropped_dims(rw).ok_or("it is not valid")?);
    let ty = with_shape(rw, op.result_type(rw), &kept(&slice.shape(), &dropped))?;
    op.set_slice(rw, &slice);
    Tensors::retype(rw, op, ty)
}

fn slice_of_cast(op: ExtractSliceOp, rw: &mut Rewriter<'_>) -> Match {
    let (source, _) = better_known(rw, op.source(rw))?;
    op.set_source(rw, source);
    Ok(op.verify_op(rw)?)
}

impl Fold for InsertSliceOp {
    fn fold(&self, cx: &Context, _: Constants<'_>) -> Option<Folded> {
        let (source, dest, slice) = (self.source(cx), self.dest(cx), self.slice(cx));
        let puts_back = source
            .defined_by::<ExtractSliceOp>(cx)
            .is_some_and(|taken| taken.source(cx) == dest && taken.slice(cx).is_same(cx, &slice));
        if puts_back || slice.sizes.iter().any(|size| size.constant(cx) == Some(0)) {
            return Some(dest.into());
        }
        is_whole_slice(cx, &slice, dest.ty(cx)).then(|| source.into())
    }
}

fn overwritten_slice(op: InsertSliceOp, rw: &mut Rewriter<'_>) -> Match {
    let earlier: InsertSliceOp = op.dest(rw).defined_by(rw).ok_or("nothing was inserted before")?;
    require(earlier.slice(rw).is_same(rw, &op.slice(rw)), "the slices may differ")?;
    let dest = earlier.dest(rw);
    op.set_dest(rw, dest);
    Ok(())
}

fn insertion_into_cast(op: InsertSliceOp, rw: &mut Rewriter<'_>) -> Match {
    let (dest, ty) = better_known(rw, op.dest(rw))?;
    op.set_dest(rw, dest);
    Tensors::retype(rw, op, *ty)
}

/// `$anchor` gives the op that a new cast goes before.
macro_rules! insertion_patterns {
    ($op:ty, $anchor:expr) => {
        impl $op {
            fn constant_destination(self, rw: &mut Rewriter<'_>) -> Match {
                let slice = more_static_slice(rw, &self.slice(rw))?;
                let dropped = self.dropped_dims(rw).ok_or("it is not valid")?;
                let ty = with_shape(rw, self.source_type(rw), &kept(&slice.shape(), &dropped))?;
                let anchor: fn(&Context, Self) -> Option<crate::Operation> = $anchor;
                rw.move_before(anchor(rw, self).ok_or("it has no parent")?);
                let source = Tensors::cast(rw, self.source(rw), ty)?;
                self.set_source(rw, source);
                self.set_slice(rw, &slice);
                Ok(self.verify_op(rw)?)
            }

            fn insertion_of_cast(self, rw: &mut Rewriter<'_>) -> Match {
                let ((source, ty), mut slice) =
                    (better_known(rw, self.source(rw))?, self.slice(rw));
                let dropped = self.dropped_dims(rw).ok_or("it is not valid")?;
                learn_sizes(&mut slice.sizes, &dropped, ty.shape(rw));
                self.set_source(rw, source);
                self.set_slice(rw, &slice);
                Ok(self.verify_op(rw)?)
            }
        }
    };
}

insertion_patterns!(InsertSliceOp, |_, op| Some(*op));
// Its parent holds nothing but insertions.
insertion_patterns!(ParallelInsertSliceOp, |cx, op| op.parent_op(cx));
