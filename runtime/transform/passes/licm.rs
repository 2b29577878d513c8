//! `--loop-invariant-code-motion`

use std::collections::VecDeque;

use opgen_core::interfaces::LoopLikeOpInterface;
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
    for region in repeats.loop_regions(cx).to_vec() {
        let mut pending: VecDeque<_> = region.operations(cx).collect();
        while let Some(op) = pending.pop_front() {
            if op.parent_region(cx) == Some(region) && is_invariant(cx, repeats, op) {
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
        && operands.all(|&value| repeats.is_defined_outside(cx, value) || is_own(value))
        && op.is_pure(cx)
}
