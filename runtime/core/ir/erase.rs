//! Erasing operations, blocks and the contents of regions.

use crate::{Block, Context, Operation, Region, Value};

impl Operation {
    /// Erases the operation and everything in it.
    ///
    /// # Panics
    ///
    /// If something that stays still uses one of the erased values or blocks.
    pub fn erase(self, cx: &mut Context) {
        self.detach(cx);
        let ops = self.walk(cx).collect();
        erase_all(cx, ops, Vec::new());
    }

    /// Makes the uses of each result use the matching one of `values`, and erases the operation.
    ///
    /// # Panics
    ///
    /// Unless there is one value for each result.
    pub fn replace_with(self, cx: &mut Context, values: &[Value]) {
        self.replace_all_uses_with(cx, values);
        self.erase(cx);
    }

    /// Like [`replace_with`](Self::replace_with), with the results of `other`.
    pub fn replace_with_op(self, cx: &mut Context, other: impl Into<Self>) {
        let results = other.into().results(cx).to_vec();
        self.replace_with(cx, &results);
    }

    /// Whether the operation is gone. This is the one thing that may be asked of an erased operation.
    pub fn is_erased(self, cx: &Context) -> bool {
        !cx.ir.ops.contains(self)
    }
}

impl Block {
    /// Erases the block and everything in it.
    ///
    /// # Panics
    ///
    /// If something that stays still uses one of the erased values or blocks.
    pub fn erase(self, cx: &mut Context) {
        self.detach(cx);
        let ops = self.walk(cx).collect();
        erase_all(cx, ops, vec![self]);
    }
}

impl Region {
    /// Erases all blocks, which may use each other's values and branch to each other.
    ///
    /// # Panics
    ///
    /// If something that stays still uses one of the erased values or blocks.
    pub fn clear(self, cx: &mut Context) {
        let ops = self.walk(cx).collect();
        let blocks = cx.ir.block_lists.drain(&mut cx.ir.regions[self].blocks);
        erase_all(cx, ops, blocks);
    }
}

/// Frees `blocks`, and `ops` with their regions. `ops` lists all nested operations too.
fn erase_all(cx: &mut Context, ops: Vec<Operation>, mut blocks: Vec<Block>) {
    for &op in &ops {
        op.set_operands(cx, &[]);
        op.set_successors(cx, &[]);
    }
    for op in ops {
        let used = op.results(cx).iter().any(|result| !result.uses(cx).is_empty());
        assert!(!used, "cannot erase '{}' while its result is still used", op.name(cx));
        let data = cx.ir.ops.remove(op);
        data.rare = None;
        cx.ir.slot_lists.free(std::mem::take(&mut data.slots));
        for region in cx.ir.region_lists.drain(&mut data.regions) {
            blocks.extend(cx.ir.block_lists.drain(&mut cx.ir.regions.remove(region).blocks));
        }
        for result in cx.ir.value_lists.drain(&mut data.results) {
            result.free(cx);
        }
    }
    for block in blocks {
        assert!(block.uses(cx).is_empty(), "cannot erase a block that is still branched to");
        let mut data = std::mem::take(cx.ir.blocks.remove(block));
        cx.ir.use_lists.free(data.uses);
        cx.ir.location_lists.free(data.argument_locations);
        for argument in cx.ir.value_lists.drain(&mut data.arguments) {
            assert!(
                argument.uses(cx).is_empty(),
                "cannot erase a block whose argument is still used"
            );
            argument.free(cx);
        }
    }
}
