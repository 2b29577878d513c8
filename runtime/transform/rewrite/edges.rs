//! What branches pass along their edges. Each branch is asked once, so that a wide switch costs no more than its size.

use std::ops::Range;

use opgen_core::interfaces::BranchOpInterface;
use opgen_core::{Block, Context, Operation, Use, Value};
use rustc_hash::FxHashMap;

use super::{Match, require};

/// It holds for as long as no branch gains or loses an operand.
#[derive(Default)]
pub(super) struct Edges(FxHashMap<Operation, Option<Vec<Range<usize>>>>);

impl Edges {
    /// Where the operands of each successor lie, if `branch` says so.
    pub fn ranges(&mut self, cx: &Context, branch: Operation) -> Option<&[Range<usize>]> {
        let ask = || branch.interface::<dyn BranchOpInterface>(cx)?.successor_operand_ranges(cx);
        self.0.entry(branch).or_insert_with(ask).as_deref()
    }

    /// Whether every branch to `block` says what it passes.
    pub fn are_known(&mut self, cx: &Context, block: Block) -> bool {
        !block.is_entry(cx) && block.uses(cx).iter().all(|it| self.ranges(cx, it.user()).is_some())
    }

    /// What `edge` passes to the argument at `index`, unless that is unknown or the branch makes it itself.
    pub fn passed(&mut self, cx: &Context, edge: Use, index: usize) -> Option<Value> {
        let count = edge.user().successors(cx)[edge.index()].arguments(cx).len();
        let mut range = self.ranges(cx, edge.user())?[edge.index()].clone();
        range.nth_back(count - 1 - index).map(|at| edge.user().operand(cx, at))
    }
}

/// Passes more values along each edge.
pub(crate) fn pass_more(cx: &mut Context, edges: Vec<(Use, Vec<Value>)>) -> Match {
    let (mut branches, mut places) = (Vec::new(), FxHashMap::default());
    for (edge, values) in edges {
        let is_own = |value: &Value| value.defining_op(cx) == Some(edge.user());
        require(!values.iter().any(is_own), "a branch would pass its own result")?;
        let place = *places.entry(edge.user()).or_insert_with(|| {
            branches.push((edge.user(), vec![Vec::new(); edge.user().successors(cx).len()]));
            branches.len() - 1
        });
        branches[place].1[edge.index()] = values;
    }
    branches.into_iter().try_for_each(|(op, more)| {
        let branch = op.interface::<dyn BranchOpInterface>(cx).ok_or("a branch is unknown")?;
        require(branch.pass_more(cx, &more), "a branch takes no operands")
    })
}
