//! An `scf.for` frees its stack after each trip, and branches do not. So its slots are taken once, before the loop, or
//! else freed at the end of its body.

use rustc_hash::FxHashSet;

use crate::dialects::memref::{AllocaOp, StoreOp};
use crate::dialects::scf::{ExecuteRegionOp, ForOp, ForallOp, IfOp, IndexSwitchOp, ParallelOp};
use crate::types::BaseMemRefType;
use crate::{Context, InsertionPoint, Operation, Trait, Value};

/// The most elements of a slot that is taken although no trip may need it. A recursive function pays in every frame.
const SMALL: i64 = 256;

/// Moves each slot of a fixed size that one trip takes once, and that no later trip can see.
pub(super) fn hoist(cx: &mut Context, op: ForOp) {
    movable(cx, *op).into_iter().for_each(|slot| slot.move_to(cx, InsertionPoint::Before(*op)));
}

/// Restores the stack after each trip, if a trip takes some and no later one can see what it has taken.
#[cfg(feature = "llvm")]
pub(super) fn free_each_trip(cx: &mut Context, op: ForOp) -> crate::Result {
    use crate::dialects::llvm::{LLVMPointerType, StackRestoreOp, StackSaveOp};

    let body = op.region(cx);
    let takers = || op.walk(cx).skip(1).filter(|inner| inner.takes_stack(cx));
    let is_scope = |outer: &Operation| outer.has_trait(cx, Trait::AutomaticAllocationScope);
    let is_own = |taker: Operation| taker.ancestors(cx).find(is_scope) == Some(*op);
    let is_brief = |&it: &Value| it.ty(cx).is::<BaseMemRefType>(cx) && !is_kept(cx, it);
    if cx.dialects().any(|name| name == "llvm")
        && takers().any(is_own)
        && takers().all(|taker| taker.results(cx).iter().all(is_brief))
        && let Some((start, end)) = body.entry_block(cx).zip(body.last_op(cx))
    {
        let (pointer, location) = (*LLVMPointerType::new(cx, None), op.location(cx));
        let builder = &mut crate::Builder::at(cx, InsertionPoint::Start(start));
        builder.set_location(location);
        let top = StackSaveOp::build(builder, pointer)?.res(builder);
        builder.set_insertion_point(InsertionPoint::Before(end));
        StackRestoreOp::build(builder, top)?;
    }
    Ok(())
}

fn movable(cx: &Context, outer: Operation) -> Vec<Operation> {
    let (mut slots, mut waiting) = (Vec::new(), vec![(outer, true)]);
    while let Some((outer, always_runs)) = waiting.pop() {
        let blocks = outer.regions(cx).iter().filter_map(|region| region.single_block(cx));
        for op in blocks.flat_map(|block| block.operations(cx)) {
            match op.name(cx) {
                ExecuteRegionOp::NAME | ForOp::NAME | ForallOp::NAME | ParallelOp::NAME => {
                    waiting.push((op, always_runs));
                }
                IfOp::NAME | IndexSwitchOp::NAME => waiting.push((op, false)),
                _ => slots.extend(op.cast::<AllocaOp>(cx).and_then(|slot| {
                    let mut sizes = slot.memref_type(cx).shape(cx).iter();
                    let count = sizes.try_fold(1_i64, |count, &size| count.checked_mul(size));
                    let is_cheap = always_runs || count.is_some_and(|count| count <= SMALL);
                    let is_fixed = slot.operands(cx).is_empty();
                    (is_fixed && is_cheap && !is_kept(cx, slot.memref(cx))).then_some(op)
                })),
            }
        }
    }
    slots
}

/// Whether the memref, or a view of it, is yielded or stored.
fn is_kept(cx: &Context, memref: Value) -> bool {
    let (mut views, mut seen) = (vec![memref], FxHashSet::default());
    while let Some(view) = views.pop() {
        for user in view.users(cx).filter(|&user| seen.insert(user)) {
            let is_stored = user.cast::<StoreOp>(cx).is_some_and(|store| store.value(cx) == view);
            if is_stored
                || user.might_have_trait(cx, Trait::Terminator)
                || !user.regions(cx).is_empty()
            {
                return true;
            }
            views.extend(user.results(cx).iter().filter(|it| it.ty(cx).is::<BaseMemRefType>(cx)));
        }
    }
    false
}
