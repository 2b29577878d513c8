//! An `scf.for` frees its stack after each trip, and branches do not. So its slots are taken once, before the loop, or
//! else freed at the end of its body. A `memref.alloca_scope` that holds control flow is opened for the same reason.

use rustc_hash::FxHashSet;

use crate::dialects::memref::AllocaOp;
use crate::dialects::scf::{ExecuteRegionOp, ForOp, ForallOp, IfOp, IndexSwitchOp, ParallelOp};
use crate::types::{BaseMemRefType, UnrankedMemRefType};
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
    use crate::dialects::llvm::StackRestoreOp;

    let body = op.region(cx);
    let takers = || op.walk(cx).skip(1).filter(|inner| inner.takes_stack(cx));
    let is_scope = |outer: &Operation| outer.has_trait(cx, Trait::AutomaticAllocationScope);
    // A loop further in will move a slot of a fixed size out into this one.
    let is_own = |taker: Operation| {
        taker.ancestors(cx).find(is_scope) == Some(*op)
            || taker.is::<AllocaOp>(cx) && taker.operands(cx).is_empty()
    };
    let is_brief = |&it: &Value| it.ty(cx).is::<BaseMemRefType>(cx) && !is_kept(cx, it);
    if has_llvm(cx)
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
    }
    Ok(())
}

/// Opens each `memref.alloca_scope` that holds control flow, since its one block has no room for branches.
#[cfg(feature = "llvm")]
pub(super) fn open_scopes(cx: &mut Context, root: Operation) {
    use crate::dialects::memref::AllocaScopeOp;
    use crate::rewrite::Rewriter;

    if !has_llvm(cx) {
        return;
    }
    let scopes = root.walk(cx).skip(1).filter_map(|op| op.cast::<AllocaScopeOp>(cx));
    // From the inside out, so that control flow comes to lie in the next scope.
    for scope in scopes.collect::<Vec<_>>().into_iter().rev() {
        if scope.body_region(cx).operations(cx).any(|op| op.name(cx).starts_with("scf.")) {
            let rw = &mut Rewriter::before(cx, scope);
            // The conversion reports what is left in a scope that cannot be opened.
            _ = super::stack::open_scope(rw, scope).and_then(|results| rw.replace(scope, results));
        }
    }
}

#[cfg(feature = "llvm")]
fn has_llvm(cx: &Context) -> bool {
    cx.dialects().any(|name| name == "llvm")
}

fn movable(cx: &Context, outer: Operation) -> Vec<Operation> {
    let (mut slots, mut waiting) = (Vec::new(), vec![(outer, true)]);
    while let Some((outer, always_runs)) = waiting.pop() {
        let blocks = outer.regions(cx).iter().filter_map(|region| region.single_block(cx));
        // A slot must not leave a scope that has been opened.
        let is_unscoped = |op: &Operation| op.name(cx) != "llvm.intr.stacksave";
        for op in blocks.flat_map(|block| block.operations(cx).take_while(is_unscoped)) {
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
    // A slot ends with its trip. The descriptor of an unranked memref must last, and any callee may store it.
    let is_descriptor = memref.ty(cx).is::<UnrankedMemRefType>(cx);
    let is_view = |it: &&Value| match is_descriptor {
        true => it.ty(cx).is::<UnrankedMemRefType>(cx),
        false => it.ty(cx).is::<BaseMemRefType>(cx),
    };
    let (mut views, mut seen) = (vec![memref], FxHashSet::default());
    while let Some(view) = views.pop() {
        for user in view.users(cx).filter(|&user| seen.insert(user)) {
            if stores(cx, user, view)
                || is_descriptor && !user.name(cx).starts_with("memref.")
                || user.might_have_trait(cx, Trait::Terminator)
                || !user.regions(cx).is_empty()
            {
                return true;
            }
            views.extend(user.results(cx).iter().filter(is_view));
        }
    }
    false
}

/// Whether `op`, which uses `memref`, also has a memref that could hold it.
fn stores(cx: &Context, op: Operation, memref: Value) -> bool {
    let mut memrefs = op.operands(cx).iter().filter_map(|it| it.ty(cx).cast::<BaseMemRefType>(cx));
    memrefs.any(|ty| ty.element_type(cx) == memref.ty(cx))
}

/// Whether an unranked memref is both made and stored in `op`.
#[cfg(all(feature = "llvm", feature = "omp"))]
pub(super) fn stores_own_descriptor(cx: &Context, op: Operation) -> bool {
    let mut values = op.walk(cx).flat_map(|inner| inner.results(cx));
    values.any(|&it| {
        it.ty(cx).is::<UnrankedMemRefType>(cx) && it.users(cx).any(|user| stores(cx, user, it))
    })
}
