//! Erasing operations, blocks and the contents of regions.

use std::mem::take;

use smallvec::SmallVec;

use super::journal::Entry;
use crate::{Block, Context, Operation, Region, Value};

impl Operation {
    /// Erases the operation and everything in it.
    ///
    /// # Panics
    ///
    /// If something that stays still uses one of the erased values or blocks.
    #[track_caller]
    pub fn erase(self, cx: &mut Context) {
        self.detach(cx);
        if !self.regions(cx).is_empty() {
            return erase_parts(cx, &self.walk(cx).collect::<Vec<_>>(), &[]);
        }
        self.let_go(cx);
        self.assert_unused(cx);
        let results = cx.ir.ops[self].results.alias();
        for index in 0..results.len() {
            Part::Value(cx.ir.value_lists[&results][index]).erase(cx);
        }
        Part::Operation(self).erase(cx);
    }

    /// Ends its uses of values and blocks.
    #[inline]
    fn let_go(self, cx: &mut Context) {
        let open = self.open(cx);
        let (has_operands, branches) = (!open.operands().is_empty(), !open.successors().is_empty());
        if has_operands {
            self.drop_operands(cx);
        }
        if branches {
            self.set_successors(cx, &[]);
        }
    }

    #[track_caller]
    fn assert_unused(self, cx: &Context) {
        let is_unused = self.is_unused(cx);
        assert!(is_unused, "cannot erase '{}' while its result is still used", self.name(cx));
    }

    /// Makes the uses of each result use the matching one of `values`, and erases the operation.
    ///
    /// # Panics
    ///
    /// Unless there is one value for each result.
    #[track_caller]
    pub fn replace_with(self, cx: &mut Context, values: &[Value]) {
        self.replace_all_uses_with(cx, values);
        self.erase(cx);
    }

    /// Like [`replace_with`](Self::replace_with), with the results of `other`.
    #[track_caller]
    pub fn replace_with_op(self, cx: &mut Context, other: impl Into<Self>) {
        let results = SmallVec::<[_; 2]>::from_slice(other.into().results(cx));
        self.replace_with(cx, &results);
    }
}

macro_rules! is_erased {
    ($($handle:ident in $arena:ident),*) => {$(
        impl $handle {
            /// Whether this is gone. It is the one thing that may be asked of what has been erased.
            #[inline]
            pub fn is_erased(self, cx: &Context) -> bool {
                !cx.ir.$arena.contains(self)
            }
        }
    )*};
}

is_erased!(Operation in ops, Block in blocks, Region in regions, Value in values);

impl Block {
    /// Erases the block and everything in it.
    ///
    /// # Panics
    ///
    /// If something that stays still uses one of the erased values or blocks.
    #[track_caller]
    pub fn erase(self, cx: &mut Context) {
        Self::erase_all(cx, &[self]);
    }

    /// Erases `blocks`, which may use each other's values and branch to each other. None may be nested in another.
    ///
    /// # Panics
    ///
    /// If something that stays still uses one of the erased values or blocks.
    #[track_caller]
    pub fn erase_all(cx: &mut Context, blocks: &[Self]) {
        blocks.iter().for_each(|block| block.detach(cx));
        let ops: Vec<_> = blocks.iter().flat_map(|block| block.walk(cx)).collect();
        erase_parts(cx, &ops, blocks);
    }
}

impl Region {
    /// Erases all blocks, which may use each other's values and branch to each other.
    ///
    /// # Panics
    ///
    /// If something that stays still uses one of the erased values or blocks.
    #[track_caller]
    pub fn clear(self, cx: &mut Context) {
        let blocks = self.blocks(cx).to_vec();
        Block::erase_all(cx, &blocks);
    }
}

/// Erases `blocks`, and `ops` with their regions. `ops` lists all nested operations too.
#[track_caller]
fn erase_parts(cx: &mut Context, ops: &[Operation], blocks: &[Block]) {
    ops.iter().for_each(|op| op.let_go(cx));
    let mut parts = Vec::with_capacity(2 * ops.len() + 4);
    let mut blocks = blocks.to_vec();
    for &op in ops {
        op.assert_unused(cx);
        parts.push(Part::Operation(op));
        parts.extend(op.results(cx).iter().copied().map(Part::Value));
        for &region in op.regions(cx) {
            parts.push(Part::Region(region));
            blocks.extend(region.blocks(cx));
        }
    }
    for block in blocks {
        assert!(block.uses(cx).is_empty(), "cannot erase a block that is still branched to");
        let is_unused = block.arguments(cx).iter().all(|argument| argument.is_unused(cx));
        assert!(is_unused, "cannot erase a block whose argument is still used");
        parts.push(Part::Block(block));
        parts.extend(block.arguments(cx).iter().copied().map(Part::Value));
    }
    parts.into_iter().for_each(|part| part.erase(cx));
}

/// One entry of an arena, without the entries that it holds.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Operation(Operation),
    Block(Block),
    Region(Region),
    Value(Value),
}

impl Part {
    /// Nothing may refer to it any more, but what is erased with it.
    #[inline(always)]
    pub fn erase(self, cx: &mut Context) {
        cx.record(|_| Entry::Erased(self));
        if cx.is_recording() { self.set_alive(cx, false) } else { self.free(cx) }
    }

    #[inline(always)]
    pub fn set_alive(self, cx: &mut Context, is_alive: bool) {
        match self {
            Self::Operation(op) => cx.ir.ops.set_alive(op, is_alive),
            Self::Block(block) => cx.ir.blocks.set_alive(block, is_alive),
            Self::Region(region) => cx.ir.regions.set_alive(region, is_alive),
            Self::Value(value) => cx.ir.values.set_alive(value, is_alive),
        }
    }

    /// Frees what is as it was when it was created.
    pub fn uncreate(self, cx: &mut Context) {
        if let Self::Operation(op) = self {
            op.let_go(cx);
            for region in op.regions(cx).to_vec() {
                cx.ir.regions[region].parent = None;
            }
        }
        self.free(cx);
    }

    pub fn free(self, cx: &mut Context) {
        let ir = &mut cx.ir;
        match self {
            Self::Operation(op) => {
                let data = ir.ops.remove(op);
                data.rare = None;
                ir.slot_lists.free(take(&mut data.slots));
                ir.region_lists.free(take(&mut data.regions));
                ir.value_lists.free(take(&mut data.results));
            }
            Self::Block(block) => {
                let data = take(ir.blocks.remove(block));
                ir.symbols.forget(block, &data.is_indexed);
                ir.use_lists.free(data.uses);
                ir.location_lists.free(data.argument_locations);
                ir.value_lists.free(data.arguments);
            }
            Self::Region(region) => {
                ir.listed_blocks.forget(region, &ir.regions.remove(region).is_listed)
            }
            Self::Value(value) => ir.use_lists.free(take(&mut ir.values.remove(value).uses)),
        }
    }
}
