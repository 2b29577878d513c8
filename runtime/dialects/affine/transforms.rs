//! What the generic passes need to know of affine ops.

use super::simplify::simpler_map;
use super::{AffineDialect, AffineLoadOp, AffineStoreOp, AffineVectorLoadOp, AffineVectorStoreOp};
use crate::passes::Inlining;
use crate::rewrite::{Match, Rewriter};
use crate::{Context, Operation, Region};

impl Inlining for AffineDialect {
    /// An affine loop takes only what leaves all its accesses to memory affine.
    fn can_inline_into(cx: &Context, _region: Region, body: Region) -> bool {
        body.operations(cx).all(|op| {
            op.is::<AffineLoadOp>(cx)
                || op.is::<AffineStoreOp>(cx)
                || op.is::<AffineVectorLoadOp>(cx)
                || op.is::<AffineVectorStoreOp>(cx)
                || (op.regions(cx).is_empty() && op.is_effect_free(cx))
        })
    }

    /// What was a symbol at the top of the callee may not be one where the call was.
    fn fit_in_place(rw: &mut Rewriter<'_>, op: Operation) -> Match {
        if op.verify(rw).is_err() {
            simpler_map(op, rw)?;
            op.verify(rw)?;
        }
        Ok(())
    }
}
