//! Splitting blocks and joining them.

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
}
