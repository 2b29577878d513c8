//! The rules of atomic accesses.

use super::ClauseMemoryOrderKind::{self, AcqRel, Acquire, Release};
use super::interfaces::may_point_to;
use super::{
    AtomicCaptureOp, AtomicReadOp, AtomicUpdateOp, AtomicWriteOp, HasHintClause,
    HasMemoryOrderClause, refuse, refuse_op,
};
use crate::hooks::{Verify, VerifyRegions};
use crate::{Context, Operation, Result};

/// `refused` is the half of `acq_rel` that means nothing for these accesses.
fn verify_order(
    cx: &Context,
    op: impl HasMemoryOrderClause,
    refused: ClauseMemoryOrderKind,
    accesses: &str,
) -> Result {
    if op.memory_order(cx).is_some_and(|order| order == AcqRel || order == refused) {
        let message =
            format!("memory-order must not be acq_rel or {refused} for atomic {accesses}");
        return refuse(cx, op.as_operation(), message);
    }
    Ok(())
}

impl Verify for AtomicReadOp {
    fn verify_op(self, cx: &Context) -> Result {
        if self.x(cx) == self.v(cx) {
            // MLIR's wording, which users' tests match on.
            let message = "read and write must not be to the same location for atomic reads";
            return refuse(cx, self, message);
        }
        verify_order(cx, self, Release, "reads")
    }
}

impl Verify for AtomicWriteOp {
    fn verify_op(self, cx: &Context) -> Result {
        if !may_point_to(cx, self.x(cx).ty(cx), self.expr(cx).ty(cx)) {
            return refuse(cx, self, "address must dereference to value type");
        }
        verify_order(cx, self, Acquire, "writes")
    }
}

impl Verify for AtomicUpdateOp {
    fn verify_op(self, cx: &Context) -> Result {
        let [old] = self.region(cx).arguments(cx) else {
            return refuse(cx, self, "the region must accept exactly one argument");
        };
        if !may_point_to(cx, self.x(cx).ty(cx), old.ty(cx)) {
            let message = "the type of the operand must be a pointer type whose element type is \
                           the same as that of the region argument";
            return refuse(cx, self, message);
        }
        verify_order(cx, self, Acquire, "updates")
    }
}

impl VerifyRegions for AtomicUpdateOp {
    fn verify_regions(self, cx: &Context) -> Result {
        let region = self.region(cx);
        let yielded = region.operations(cx).next_back().map(|op| op.operands(cx));
        match (region.arguments(cx), yielded) {
            ([old], Some([new])) if old.ty(cx) == new.ty(cx) => Ok(()),
            (_, Some([_])) => refuse(cx, self, "input and yielded value must have the same type"),
            _ => refuse(cx, self, "only updated value must be returned"),
        }
    }
}

impl VerifyRegions for AtomicCaptureOp {
    fn verify_regions(self, cx: &Context) -> Result {
        let ops: Vec<_> = self.region(cx).operations(cx).collect();
        let [first, second, _] = ops[..] else {
            let message = "expected three operations in atomic.capture region (one terminator, \
                           and two atomic ops)";
            return refuse(cx, self, message);
        };
        verify_sequence(cx, first, second)?;

        let has_hint = |op: Operation| {
            let clause = op.interface::<dyn HasHintClause>(cx);
            clause.is_some_and(|op| op.hint_clause(cx).hint.is_some())
        };
        let has_order = |op: Operation| {
            let clause = op.interface::<dyn HasMemoryOrderClause>(cx);
            clause.is_some_and(|op| op.memory_order(cx).is_some())
        };
        let clause = if has_hint(first) || has_hint(second) {
            "hint"
        } else if has_order(first) || has_order(second) {
            "memory_order"
        } else {
            return Ok(());
        };
        let message = format!("operations inside capture region must not have {clause} clause");
        refuse_op(cx, self, message)
    }
}

/// Checks that two ops are a read and a change of one variable, in an order that captures it.
fn verify_sequence(cx: &Context, first: Operation, second: Operation) -> Result {
    let read = |op: Operation| Some(op.cast::<AtomicReadOp>(cx)?.x(cx));
    let updated = |op: Operation| Some(op.cast::<AtomicUpdateOp>(cx)?.x(cx));
    let written = |op: Operation| Some(op.cast::<AtomicWriteOp>(cx)?.x(cx));

    let update_then_read = updated(first).zip(read(second));
    let read_then_change = read(first).zip(updated(second).or(written(second)));
    let message = match (update_then_read, read_then_change) {
        (Some((a, b)), _) | (_, Some((a, b))) if a == b => return Ok(()),
        (Some(_), _) => "updated variable in atomic.update must be captured in second operation",
        (_, Some(_)) => "captured variable in atomic.read must be updated in second operation",
        (None, None) => "invalid sequence of operations in the capture region",
    };
    refuse(cx, first, message)
}
