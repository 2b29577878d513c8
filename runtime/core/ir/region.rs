//! Regions, and the order of their blocks.

use super::arena::handle;
use super::narrow;
use super::pool::List;
use crate::def::Arity;
use crate::{
    Block, Context, InsertionPoint, Location, Operation, OperationState, Trait, Type, Value,
};

handle! {
    /// A list of blocks that belongs to an operation.
    Region, "region"
}

#[derive(Default)]
pub(super) struct RegionData {
    pub parent: Option<Operation>,
    /// The region's place in its operation.
    pub index: u32,
    pub blocks: List<Block>,
}

impl Region {
    /// Creates an empty region, for [`OperationState::add_region`].
    pub fn new(cx: &mut Context) -> Self {
        cx.ir.regions.insert(RegionData::default())
    }

    /// The operation that this region belongs to.
    #[inline]
    pub fn parent_op(self, cx: &Context) -> Option<Operation> {
        cx.ir.regions[self].parent
    }

    /// The region that holds this region's operation.
    pub fn parent_region(self, cx: &Context) -> Option<Self> {
        self.parent_op(cx)?.parent_region(cx)
    }

    /// The region's place among those of its operation.
    pub fn index(self, cx: &Context) -> Option<usize> {
        let data = &cx.ir.regions[self];
        data.parent.map(|_| data.index as usize)
    }

    /// Whether `other` is this region or is nested in it.
    pub fn contains(self, cx: &Context, other: Self) -> bool {
        std::iter::successors(Some(other), |region| region.parent_region(cx))
            .any(|region| region == self)
    }

    /// The types of the entry block's arguments.
    pub fn argument_types(self, cx: &Context) -> impl ExactSizeIterator<Item = Type> + Clone {
        self.arguments(cx).iter().map(|argument| argument.ty(cx))
    }

    /// The last operation of the last block, which in a region of one block is its terminator.
    pub fn last_op(self, cx: &Context) -> Option<Operation> {
        self.blocks(cx).last()?.last_op(cx)
    }

    /// The operation directly in this region that is `op` or has `op` nested in it.
    pub fn ancestor_of(self, cx: &Context, mut op: Operation) -> Option<Operation> {
        loop {
            match op.parent_region(cx)? {
                region if region == self => return Some(op),
                region => op = region.parent_op(cx)?,
            }
        }
    }

    /// All blocks.
    #[inline]
    pub fn blocks(self, cx: &Context) -> &[Block] {
        &cx.ir.block_lists[&cx.ir.regions[self].blocks]
    }

    /// Whether the region has no blocks.
    pub fn is_empty(self, cx: &Context) -> bool {
        self.blocks(cx).is_empty()
    }

    /// The first block.
    pub fn entry_block(self, cx: &Context) -> Option<Block> {
        self.blocks(cx).first().copied()
    }

    /// The arguments of the first block. An empty region has none.
    pub fn arguments(self, cx: &Context) -> &[Value] {
        self.entry_block(cx).map_or(&[], |block| block.arguments(cx))
    }

    /// The operations of each block in turn, without those nested in them.
    pub fn operations(self, cx: &Context) -> impl DoubleEndedIterator<Item = Operation> {
        self.blocks(cx).iter().flat_map(|block| block.operations(cx))
    }

    /// Appends a new, empty block.
    pub fn add_block(self, cx: &mut Context) -> Block {
        let block = Block::new(cx);
        let index = cx.ir.block_lists.push(&mut cx.ir.regions[self].blocks, block);
        let data = &mut cx.ir.blocks[block];
        (data.parent, data.index) = (Some(self), narrow(index));
        block
    }

    /// Moves `block` to the end, from wherever it is.
    pub fn append_block(self, cx: &mut Context, block: Block) {
        let others = self.blocks(cx).len() - usize::from(block.parent_region(cx) == Some(self));
        self.insert_block(cx, others, block);
    }

    /// Moves `block` from wherever it is, so that it is at `index`. This takes time for each later block.
    ///
    /// # Panics
    ///
    /// If `index` is past the end, or if this region is nested in `block`.
    pub fn insert_block(self, cx: &mut Context, index: usize, block: Block) {
        assert!(
            self.enclosing_ops(cx).all(|op| op.parent_block(cx) != Some(block)),
            "a block cannot hold itself"
        );
        block.detach(cx);
        cx.ir.block_lists.insert(&mut cx.ir.regions[self].blocks, index, block);
        self.adopt_blocks(cx, index);
    }

    /// Moves all blocks to the end of `target`.
    ///
    /// # Panics
    ///
    /// If `target` is this region or is nested in it.
    pub fn move_blocks_into(self, cx: &mut Context, target: Self) {
        assert!(!self.contains(cx, target), "a region cannot hold itself");
        let from = target.blocks(cx).len();
        for block in cx.ir.block_lists.drain(&mut cx.ir.regions[self].blocks) {
            cx.ir.block_lists.push(&mut cx.ir.regions[target].blocks, block);
        }
        target.adopt_blocks(cx, from);
    }

    fn enclosing_ops(self, cx: &Context) -> impl Iterator<Item = Operation> {
        std::iter::successors(self.parent_op(cx), |op| op.parent_op(cx))
    }

    fn adopt_blocks(self, cx: &mut Context, from: usize) {
        for (index, &block) in
            cx.ir.block_lists[&cx.ir.regions[self].blocks].iter().enumerate().skip(from)
        {
            let data = &mut cx.ir.blocks[block];
            (data.parent, data.index) = (Some(self), narrow(index));
        }
    }

    /// Ends the last block with a bare operation called `name`, unless it has a terminator. An empty region gets a
    /// block first, as does each region of the new operation. This is how a parser supplies an implicit terminator.
    pub fn ensure_terminator(self, cx: &mut Context, name: &str, location: Location) {
        let block = self.blocks(cx).last().copied().unwrap_or_else(|| self.add_block(cx));
        if !block.last_op(cx).is_some_and(|op| op.has_trait(cx, Trait::Terminator)) {
            let mut state = OperationState::new(cx, name, location);
            for _ in state
                .def
                .into_iter()
                .flat_map(|def| def.regions)
                .filter(|region| region.1 == Arity::One)
            {
                let region = Self::new(cx);
                region.add_block(cx);
                state.add_region(region);
            }
            Operation::create(cx, state).move_to(cx, InsertionPoint::End(block));
        }
    }
}

impl Block {
    /// Takes the block out of its region, if it is in one, without erasing it.
    pub fn detach(self, cx: &mut Context) {
        let data = &mut cx.ir.blocks[self];
        let index = data.index as usize;
        if let Some(region) = data.parent.take() {
            cx.ir.block_lists.remove(&mut cx.ir.regions[region].blocks, index);
            region.adopt_blocks(cx, index);
        }
    }
}
