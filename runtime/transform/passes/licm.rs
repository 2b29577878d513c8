//! `--loop-invariant-code-motion`

use std::cell::OnceCell;
use std::collections::VecDeque;

use opgen_core::interfaces::{
    BranchPoint, LoopLikeOpInterface, RegionBranchOpInterface, RegionSuccessor,
};
use opgen_core::{Context, InsertionPoint, Operation, Result, Trait, Value};

use crate::pass::{Analyses, Pass, PassDefinition, PassInfo};

/// Moves [pure](Operation::is_pure) ops whose operands do not change out of loops, from the innermost outwards.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct LoopInvariantCodeMotion;

impl PassDefinition for LoopInvariantCodeMotion {
    fn info(&self) -> PassInfo {
        PassInfo::new("loop-invariant-code-motion", "Move what does not change out of loops")
            .named("LoopInvariantCodeMotion")
    }
}

impl Pass for LoopInvariantCodeMotion {
    fn run(&self, cx: &mut Context, root: Operation, _: &mut Analyses) -> Result {
        let with_regions = root.walk_post_order(cx).filter(|op| !op.regions(cx).is_empty());
        for op in with_regions.collect::<Vec<_>>() {
            if let Some(repeats) =
                op.interface::<dyn LoopLikeOpInterface>(cx).filter(|_| op != root)
            {
                hoist_invariants(cx, &*repeats);
            }
        }
        Ok(())
    }
}

/// Does for one loop what [`LoopInvariantCodeMotion`] does, and gives the number of ops that moved.
pub fn hoist_invariants(cx: &mut Context, repeats: &dyn LoopLikeOpInterface) -> usize {
    let (whole, mut moved) = (repeats.as_operation(), 0);
    if whole.has_trait(cx, Trait::IsolatedFromAbove) || whole.parent_block(cx).is_none() {
        return 0;
    }
    let is_run = OnceCell::new();
    for region in repeats.loop_regions(cx).to_vec() {
        let mut pending: VecDeque<_> = region.operations(cx).collect();
        while let Some(op) = pending.pop_front() {
            if op.parent_region(cx) == Some(region)
                && is_invariant(cx, repeats, op)
                && (branches_safely(cx, op, whole)
                    || *is_run.get_or_init(|| surely_runs(cx, whole)))
            {
                op.move_to(cx, InsertionPoint::Before(whole));
                moved += 1;
                let users = op.results(cx).iter().flat_map(|result| result.users(cx));
                pending.extend(users.filter(|user| user.parent_region(cx) == Some(region)));
            }
        }
    }
    moved
}

fn is_invariant(cx: &Context, repeats: &dyn LoopLikeOpInterface, op: Operation) -> bool {
    let is_own = |value: Value| {
        let owner = value.parent_region(cx).and_then(|home| home.parent_op(cx));
        !op.regions(cx).is_empty() && owner.is_some_and(|owner| op.contains(cx, owner))
    };
    let mut operands = op.walk(cx).flat_map(|inner| inner.operands(cx));
    !op.has_trait(cx, Trait::Terminator)
        && op.allowed_parents(cx).is_none()
        && operands.all(|&value| repeats.is_defined_outside(cx, value) || is_own(value))
        && op.is_pure(cx)
        // This loop may free the stack after each trip, and one around it may not.
        && !op.walk(cx).any(|inner| inner.takes_stack(cx))
}

/// The operands that settle which regions of `op` run.
fn controls(cx: &Context, op: Operation) -> impl Iterator<Item = Value> {
    let repeats = op.interface::<dyn LoopLikeOpInterface>(cx);
    let carried =
        repeats.and_then(|it| op.operand_range(cx, it.initial_values(cx))).unwrap_or(0..0);
    let operands = op.operands(cx).iter().enumerate();
    operands.filter(move |(index, _)| !carried.contains(index)).map(|(_, &operand)| operand)
}

/// To branch on poison is undefined behaviour. A number is no poison, nor is what the loop `whole` branches on itself.
fn branches_safely(cx: &Context, op: Operation, whole: Operation) -> bool {
    let is_branch = |op: &Operation| op.interface::<dyn RegionBranchOpInterface>(cx).is_some();
    let is_safe = |value: Value| {
        value.constant_int(cx).is_some() || controls(cx, whole).any(|it| it == value)
    };
    op.regions(cx).is_empty()
        || op.walk(cx).filter(is_branch).all(|branch| controls(cx, branch).all(is_safe))
}

/// Whether the one block of the loop `whole` runs at least once, and calls nothing that might not return.
fn surely_runs(cx: &Context, whole: Operation) -> bool {
    let (&[body], Some(branch)) =
        (whole.regions(cx), whole.interface::<dyn RegionBranchOpInterface>(cx))
    else {
        return false;
    };
    branch.successor_regions(cx, BranchPoint::Parent) == [RegionSuccessor::Region(body)]
        && body.single_block(cx).is_some()
        && whole.all_effects(cx, |_, _| true)
}
