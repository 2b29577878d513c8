//! An `scf.for` frees its stack after each trip, and branches do not. So its slots are taken once, before the loop, or
//! else freed at the end of its body.

use super::escape::is_kept;
use crate::dialects::memref::AllocaOp;
use crate::dialects::scf::{ExecuteRegionOp, ForOp, ForallOp, IfOp, IndexSwitchOp, ParallelOp};
use crate::dialects::simplify::repetition::is_small_slot;
use crate::{Context, InsertionPoint, Operation, Result};

/// A large slot is held until its function returns only if it cannot be freed after each trip.
pub(super) fn bound(cx: &mut Context, op: ForOp) -> Result {
    hoist(cx, op, false);
    #[cfg(feature = "llvm")]
    if free_each_trip(cx, op)? {
        return Ok(());
    }
    hoist(cx, op, true);
    Ok(())
}

/// Moves each slot of a fixed size that one trip takes once, and that no later trip can see. A large one must be under
/// no condition.
fn hoist(cx: &mut Context, op: ForOp, large_too: bool) {
    for slot in movable(cx, *op, large_too) {
        slot.move_to(cx, InsertionPoint::Before(*op));
    }
}

/// Restores the stack after each trip, if a trip takes some and no later one can see what it has taken. Says if so.
#[cfg(feature = "llvm")]
fn free_each_trip(cx: &mut Context, op: ForOp) -> Result<bool> {
    use crate::dialects::llvm::StackRestoreOp;
    use crate::types::BaseMemRefType;
    use crate::{Trait, Value};

    let body = op.region(cx);
    let takers = || op.walk(cx).skip(1).filter(|inner| inner.takes_stack(cx));
    let is_scope = |outer: &Operation| outer.has_trait(cx, Trait::AutomaticAllocationScope);
    // A loop further in will move a slot of a fixed size out into this one.
    let is_own = |taker: Operation| {
        taker.ancestors(cx).find(is_scope) == Some(*op)
            || taker.is::<AllocaOp>(cx) && taker.operands(cx).is_empty()
    };
    let is_brief = |&it: &Value| it.ty(cx).is::<BaseMemRefType>(cx) && !is_kept(cx, it);
    if super::stack::can_be_marked(cx)
        && takers().any(is_own)
        && takers().all(|taker| taker.results(cx).iter().all(is_brief))
        && let Some((start, end)) = body.entry_block(cx).zip(body.last_op(cx))
    {
        let location = op.location(cx);
        let builder = &mut crate::Builder::at(cx, InsertionPoint::Start(start));
        builder.set_location(location);
        let top = super::stack::save(builder, *op)?;
        builder.set_insertion_point(InsertionPoint::Before(end));
        StackRestoreOp::build(builder, top)?;
        return Ok(true);
    }
    Ok(false)
}

fn movable(cx: &Context, outer: Operation, large_too: bool) -> Vec<Operation> {
    let (mut slots, mut waiting) = (Vec::new(), vec![(outer, large_too)]);
    while let Some((outer, takes_large)) = waiting.pop() {
        let blocks = outer.regions(cx).iter().filter_map(|region| region.single_block(cx));
        // A slot must not leave a scope that has been opened.
        let is_unscoped = |op: &Operation| op.name(cx) != "llvm.intr.stacksave";
        for op in blocks.flat_map(|block| block.operations(cx).take_while(is_unscoped)) {
            match op.name(cx) {
                ExecuteRegionOp::NAME | ForOp::NAME | ForallOp::NAME | ParallelOp::NAME => {
                    waiting.push((op, takes_large));
                }
                IfOp::NAME | IndexSwitchOp::NAME => waiting.push((op, false)),
                _ => slots.extend(op.cast::<AllocaOp>(cx).and_then(|slot| {
                    let is_cheap = takes_large || is_small_slot(cx, op);
                    let is_fixed = slot.operands(cx).is_empty();
                    (is_fixed && is_cheap && !is_kept(cx, slot.memref(cx))).then_some(op)
                })),
            }
        }
    }
    slots
}
