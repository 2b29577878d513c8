//! Splitting blocks, joining them, and dropping their arguments.

use rustc_hash::FxHashSet;

use crate::interfaces::BranchOpInterface;
use crate::{Block, Context, InsertionPoint, Operation, Value};

impl Block {
    /// Moves `op` and all that follows it into a new block, which comes next in the region.
    ///
    /// # Panics
    ///
    /// If `op` is not in this block.
    #[track_caller]
    pub fn split_before(self, cx: &mut Context, op: Operation) -> Self {
        assert_eq!(
            op.parent_block(cx),
            Some(self),
            "a block can only be split at one of its own operations"
        );
        let tail = Self::new(cx);
        if self.parent_region(cx).is_some() {
            tail.move_after(cx, self);
        }
        let mut next = Some(op);
        while let Some(op) = next {
            next = op.next(cx);
            op.move_to(cx, InsertionPoint::End(tail));
        }
        tail
    }

    /// Replaces the arguments by `arguments`, moves all operations to `point`, and erases the block.
    ///
    /// # Panics
    ///
    /// Unless there is one value for each argument, or if the block is still branched to.
    #[track_caller]
    pub fn inline_at(self, cx: &mut Context, point: InsertionPoint, arguments: &[Value]) {
        let own = self.arguments(cx).to_vec();
        assert_eq!(own.len(), arguments.len(), "each argument needs one replacement");
        for (argument, &value) in own.into_iter().zip(arguments) {
            argument.replace_all_uses_with(cx, value);
        }
        let (block, next) = point.resolve(cx);
        assert_ne!(block, self, "a block cannot be inlined into itself");
        while let Some(op) = self.first_op(cx) {
            op.move_to(cx, next.map_or(InsertionPoint::End(block), InsertionPoint::Before));
        }
        self.erase(cx);
    }

    /// Erases these arguments of any blocks, and the operands that branches pass to them.
    ///
    /// # Panics
    ///
    /// If one has another use, or if a branch to it does not say [what it passes](BranchOpInterface).
    #[track_caller]
    pub fn erase_arguments_and_operands(cx: &mut Context, arguments: &[Value]) {
        let doomed: FxHashSet<_> = arguments.iter().copied().collect();
        let mut seen = FxHashSet::default();
        let mut blocks: Vec<_> = arguments.iter().filter_map(|it| it.parent_block(cx)).collect();
        blocks.retain(|&block| seen.insert(block));

        let mut seen = FxHashSet::default();
        let edges = blocks.iter().flat_map(|block| block.uses(cx));
        let branches: Vec<_> = edges.map(|it| it.user()).filter(|&it| seen.insert(it)).collect();
        for op in branches {
            let branch = op.interface::<dyn BranchOpInterface>(cx);
            let ranges = branch.and_then(|branch| branch.successor_operand_ranges(cx));
            let ranges = ranges.expect("a branch does not say what it passes");
            let mut kept = vec![true; op.operands(cx).len()];
            for (range, block) in ranges.into_iter().zip(op.successors(cx)) {
                for (index, argument) in range.rev().zip(block.arguments(cx).iter().rev()) {
                    kept[index] = !doomed.contains(argument);
                }
            }
            op.retain_operands(cx, |index| kept[index]);
        }
        for block in blocks {
            let own = block.arguments(cx).to_vec();
            block.retain_arguments(cx, |index| !doomed.contains(&own[index]));
        }
    }
}
