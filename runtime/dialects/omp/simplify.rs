//! Atomic updates that do not depend on the old value, and loops that must not be erased alone.

use super::*;
use crate::dialects::simplify::canonicalizations;
use crate::interfaces::WrapperOpInterface;
use crate::rewrite::{Match, Rewriter, require};

canonicalizations! {
    AtomicUpdateOp: update_without_computing;
}

macro_rules! wrappers {
    ($($op:ident),*) => {
        $(impl WrapperOpInterface for $op {})*

        pub(super) fn attach(cx: &mut Context) {
            $(cx.attach::<dyn WrapperOpInterface, $op>();)*
        }
    };
}

wrappers!(DistributeOp, LoopOp, SimdOp, TaskloopOp, WorkshareLoopWrapperOp, WsloopOp);

fn update_without_computing(op: AtomicUpdateOp, rw: &mut Rewriter<'_>) -> Match {
    require(op.parent_as::<AtomicCaptureOp>(rw).is_none(), "a capture needs its update")?;
    let first = op.region(rw).operations(rw).next().and_then(|first| first.cast::<YieldOp>(rw));
    let &[new] = first.ok_or("the region computes")?.operands(rw) else {
        return Err("the region gives no one value".into());
    };
    if op.region(rw).arguments(rw) == [new] {
        let is_relaxed = op.memory_order(rw).is_none_or(|it| it == ClauseMemoryOrderKind::Relaxed);
        require(is_relaxed, "it orders other accesses")?;
        return rw.erase(op);
    }
    let clauses = op.clauses(rw);
    let clauses = AtomicWriteOperands { hint: clauses.hint, memory_order: clauses.memory_order };
    let write = AtomicWriteOp::build(rw, op.x(rw), new, clauses)?;
    rw.replace_keeping_attributes(op, write)
}
