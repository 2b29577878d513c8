//! Erasing the ops and block arguments that only feed each other.
//!
//! Where definitions come before their uses, such a cycle passes through a block argument. So only what is computed from
//! those is looked at, and the driver's worklist erases all other dead code.

use opgen_core::{Block, Context, Definition, Operation, Region, Value};
use rustc_hash::FxHashSet;

use super::edges::Edges;

pub(super) fn erase_dead_cycles(cx: &mut Context, region: Region) -> bool {
    let mut search = Search::new(cx, region);
    search.suspect();
    search.acquit();
    let Search { mut ops, mut arguments, mut edges, needed_ops, needed_arguments, .. } = search;
    ops.retain(|op| !needed_ops.contains(op));
    arguments.retain(|argument| !needed_arguments.contains(argument));

    let mut inputs: Vec<_> = ops.iter().flat_map(|op| op.operands(cx)).copied().collect();
    arguments.iter().for_each(|&argument| inputs.extend(passed_to(cx, &mut edges, argument)));
    let mut feeders: Vec<_> = inputs.iter().filter_map(|input| input.defining_op(cx)).collect();
    // The dead may use each other, so all let go before any is erased.
    ops.iter().for_each(|op| op.set_operands(cx, &[]));
    Block::erase_arguments_and_operands(cx, &arguments);
    ops.iter().for_each(|op| op.erase(cx));
    while let Some(op) = feeders.pop() {
        if !op.is_erased(cx) && op.parent_region(cx) == Some(region) && op.is_trivially_dead(cx) {
            feeders.extend(op.operands(cx).iter().filter_map(|input| input.defining_op(cx)));
            op.erase(cx);
        }
    }
    !ops.is_empty() || !arguments.is_empty()
}

/// What the branches to its block pass to `argument`.
fn passed_to(cx: &Context, edges: &mut Edges, argument: Value) -> impl Iterator<Item = Value> {
    let (uses, index) = match argument.definition(cx) {
        Definition::Argument(block, index) => (block.uses(cx), index),
        Definition::Result(..) => (&[][..], 0),
    };
    uses.iter().filter_map(move |&edge| edges.passed(cx, edge, index))
}

struct Search<'c> {
    cx: &'c Context,
    region: Region,
    edges: Edges,
    /// The suspects, in the order in which they were found.
    ops: Vec<Operation>,
    arguments: Vec<Value>,
    suspected_ops: FxHashSet<Operation>,
    needed_ops: FxHashSet<Operation>,
    needed_arguments: FxHashSet<Value>,
    /// Values that are needed, and whose definitions have yet to hear of it.
    pending: Vec<Value>,
}

impl<'c> Search<'c> {
    fn new(cx: &'c Context, region: Region) -> Self {
        let (edges, ops, arguments, pending) = Default::default();
        let (suspected_ops, needed_ops, needed_arguments) = Default::default();
        Self {
            cx,
            region,
            edges,
            ops,
            arguments,
            suspected_ops,
            needed_ops,
            needed_arguments,
            pending,
        }
    }

    /// Finds all that may be dead, and what the other ops need of that.
    fn suspect(&mut self) {
        let (cx, region) = (self.cx, self.region);
        for &block in region.blocks(cx) {
            match self.edges.are_known(cx, block) {
                true => self.arguments.extend(block.arguments(cx)),
                false => self.pending.extend(block.arguments(cx)),
            }
            block
                .last_op(cx)
                .filter(|last| !last.successors(cx).is_empty())
                .inspect(|&it| self.need(it));
        }
        let mut values = self.arguments.clone();
        if !region.has_dominance(cx) {
            region.operations(cx).for_each(|op| self.examine(op, &mut values));
        }
        while let Some(value) = values.pop() {
            for user in value.users(cx) {
                match user.parent_region(cx) == Some(region) {
                    true => self.examine(user, &mut values),
                    false => self.pending.push(value),
                }
            }
        }
    }

    fn examine(&mut self, op: Operation, suspected_values: &mut Vec<Value>) {
        if self.needed_ops.contains(&op) || self.suspected_ops.contains(&op) {
            return;
        }
        if !op.would_be_trivially_dead(self.cx) {
            return self.need(op);
        }
        self.suspected_ops.insert(op);
        self.ops.push(op);
        suspected_values.extend(op.results(self.cx));
    }

    /// Spreads need backwards among the suspects.
    fn acquit(&mut self) {
        let cx = self.cx;
        while let Some(value) = self.pending.pop() {
            match value.definition(cx) {
                Definition::Result(op, _) if self.suspected_ops.contains(&op) => self.need(op),
                Definition::Argument(block, _)
                    if block.parent_region(cx) == Some(self.region)
                        && self.needed_arguments.insert(value) =>
                {
                    self.pending.extend(passed_to(cx, &mut self.edges, value));
                }
                _ => {}
            }
        }
    }

    /// What a branch passes on is needed only if the argument that takes it is.
    fn need(&mut self, op: Operation) {
        let cx = self.cx;
        if !self.needed_ops.insert(op) {
            return;
        }
        let ranges = (!op.successors(cx).is_empty()).then(|| self.edges.ranges(cx, op));
        let Some(ranges) = ranges.flatten() else { return self.pending.extend(op.operands(cx)) };
        let mut own: Vec<_> = op.operands(cx).iter().copied().map(Some).collect();
        for (range, successor) in ranges.iter().zip(op.successors(cx)) {
            own[range.clone()].fill(None);
            // The branch makes the first arguments itself.
            self.pending.extend(successor.arguments(cx).iter().rev().skip(range.len()));
        }
        self.pending.extend(own.into_iter().flatten());
    }
}
