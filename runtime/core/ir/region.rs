//! Regions, and the order of their blocks.

use opgen_schema::Arity;

use super::arena::{entry, handle};
use super::erase::Part;
use super::journal::Entry;
use super::narrow;
use crate::sync::Flag;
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
    /// The blocks are linked, so that one can come or go in constant time.
    pub first: Option<Block>,
    pub last: Option<Block>,
    /// Two or more are listed when that is asked for, and stay so while only the end changes.
    pub is_listed: Flag,
    pub generation: u16,
}

entry!(RegionData in regions[Region]);

impl Region {
    /// Creates an empty region, for [`OperationState::add_region`].
    pub fn new(cx: &mut Context) -> Self {
        let region = cx.ir.regions.insert(RegionData::default());
        cx.record(|_| Entry::Created(Part::Region(region)));
        region
    }

    /// The operation that this region belongs to.
    #[inline]
    pub fn parent_op(self, cx: &Context) -> Option<Operation> {
        cx.ir.regions[self].parent
    }

    /// The region that holds this region's operation.
    #[inline]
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
        cx.ir.regions[self].last?.last_op(cx)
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

    /// All blocks. The first call after one has come or gone, other than at the end, takes time for each.
    #[inline]
    pub fn blocks(self, cx: &Context) -> &[Block] {
        let data = &cx.ir.regions[self];
        if data.first == data.last { data.first.as_slice() } else { self.listed(cx) }
    }

    fn listed(self, cx: &Context) -> &[Block] {
        let data = &cx.ir.regions[self];
        let listed = cx.ir.listed_blocks.get_or_init(&cx.ir.regions, self, || {
            let blocks = std::iter::successors(data.first, |block| block.next(cx)).zip(0..);
            let number = |(block, index)| {
                cx.ir.blocks[block].index.set(index);
                block
            };
            blocks.map(number).collect()
        });
        data.is_listed.raise();
        listed
    }

    /// The list of blocks, if there is one, for a change before `next`. Unless that is at the end, the list is dropped.
    fn listed_before(self, cx: &mut Context, next: Option<Block>) -> Option<&mut Vec<Block>> {
        let is_listed = &cx.ir.regions[self].is_listed;
        if next.is_some() {
            cx.ir.listed_blocks.forget(self, is_listed);
        }
        is_listed.get().then(|| cx.ir.listed_blocks.cell(self).get_mut())?
    }

    pub(super) fn index_of(self, cx: &Context, block: Block) -> usize {
        if !cx.ir.regions[self].is_listed.get() {
            self.listed(cx);
        }
        cx.ir.blocks[block].index.get() as usize
    }

    /// Whether the region has no blocks.
    #[inline]
    pub fn is_empty(self, cx: &Context) -> bool {
        self.entry_block(cx).is_none()
    }

    /// The first block.
    #[inline]
    pub fn entry_block(self, cx: &Context) -> Option<Block> {
        cx.ir.regions[self].first
    }

    /// The first block, if there is no other.
    #[inline]
    pub fn single_block(self, cx: &Context) -> Option<Block> {
        let data = &cx.ir.regions[self];
        data.first.filter(|_| data.first == data.last)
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
        block.link(cx, self, None);
        block
    }

    /// Moves `block` to the end, from wherever it is.
    #[track_caller]
    pub fn append_block(self, cx: &mut Context, block: Block) {
        self.release(cx, block);
        block.link(cx, self, None);
    }

    /// Moves `block` from wherever it is, so that it is at `index`. This takes time for each block, which
    /// [`Block::move_before`] does not.
    ///
    /// # Panics
    ///
    /// If `index` is past the end, or if this region is nested in `block`.
    #[track_caller]
    pub fn insert_block(self, cx: &mut Context, index: usize, block: Block) {
        self.release(cx, block);
        let count = self.blocks(cx).len();
        assert!(index <= count, "cannot insert at {index} in a list of {count}");
        block.link(cx, self, self.blocks(cx).get(index).copied());
    }

    /// Takes `block` from wherever it is, for this region.
    #[track_caller]
    fn release(self, cx: &mut Context, block: Block) {
        let mut around = std::iter::successors(self.parent_op(cx), |op| op.parent_op(cx));
        assert!(around.all(|op| op.parent_block(cx) != Some(block)), "a block cannot hold itself");
        block.detach(cx);
    }

    /// Moves all blocks to the end of `target`.
    ///
    /// # Panics
    ///
    /// If `target` is this region or is nested in it.
    #[track_caller]
    pub fn move_blocks_into(self, cx: &mut Context, target: Self) {
        self.move_blocks(cx, target, None);
    }

    /// Moves all blocks to just before `next`.
    ///
    /// # Panics
    ///
    /// If `next` is in no region, or in this one at any depth.
    #[track_caller]
    pub fn move_blocks_before(self, cx: &mut Context, next: Block) {
        self.move_blocks(cx, next.home(cx), Some(next));
    }

    #[track_caller]
    fn move_blocks(self, cx: &mut Context, target: Self, next: Option<Block>) {
        assert!(!self.contains(cx, target), "a region cannot hold itself");
        while let Some(block) = self.entry_block(cx) {
            block.detach(cx);
            block.link(cx, target, next);
        }
    }

    /// The link to what follows `block`, or to the first block.
    fn link_after(self, cx: &mut Context, block: Option<Block>) -> &mut Option<Block> {
        match block {
            Some(block) => &mut cx.ir.blocks[block].next,
            None => &mut cx.ir.regions[self].first,
        }
    }

    /// The link to what precedes `block`, or to the last block.
    fn link_before(self, cx: &mut Context, block: Option<Block>) -> &mut Option<Block> {
        match block {
            Some(block) => &mut cx.ir.blocks[block].previous,
            None => &mut cx.ir.regions[self].last,
        }
    }

    /// Ends the last block with a bare operation called `name`, unless it has a terminator. An empty region gets a
    /// block first, as does each region of the new operation. This is how a parser supplies an implicit terminator.
    pub fn ensure_terminator(self, cx: &mut Context, name: &str, location: Location) {
        let block = cx.ir.regions[self].last.unwrap_or_else(|| self.add_block(cx));
        if !block.last_op(cx).is_some_and(|op| op.has_trait(cx, Trait::Terminator)) {
            let mut state = OperationState::new(cx, name, location);
            for _ in state
                .def
                .into_iter()
                .flat_map(|def| &def.regions)
                .filter(|region| region.arity == Arity::One)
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
        let Some(region) = self.parent_region(cx) else { return };
        let (previous, next) = (self.previous(cx), self.next(cx));
        cx.record(|_| Entry::BlockUnlinked { block: self, region, next });
        let data = &mut cx.ir.blocks[self];
        (data.parent, data.previous, data.next) = (None, None, None);
        *region.link_after(cx, previous) = next;
        *region.link_before(cx, next) = previous;
        region.listed_before(cx, next).and_then(Vec::pop);
    }

    /// Puts a block that is in no region before `next`, or else at the end.
    pub(super) fn link(self, cx: &mut Context, region: Region, next: Option<Self>) {
        cx.record(|_| Entry::BlockLinked { block: self, region });
        let previous = region.link_before(cx, next).replace(self);
        *region.link_after(cx, previous) = Some(self);
        let data = &mut cx.ir.blocks[self];
        (data.parent, data.previous, data.next) = (Some(region), previous, next);
        if let Some(listed) = region.listed_before(cx, next) {
            let index = narrow(listed.len());
            listed.push(self);
            cx.ir.blocks[self].index.set(index);
        }
    }

    /// Moves the block from wherever it is to just before `other`.
    ///
    /// # Panics
    ///
    /// If `other` is in no region, or is nested in this block.
    #[track_caller]
    pub fn move_before(self, cx: &mut Context, other: Self) {
        if self != other {
            let region = other.home(cx);
            region.release(cx, self);
            self.link(cx, region, Some(other));
        }
    }

    /// Like [`move_before`](Self::move_before), to just after `other`.
    #[track_caller]
    pub fn move_after(self, cx: &mut Context, other: Self) {
        match other.next(cx) {
            Some(next) => self.move_before(cx, next),
            None => other.home(cx).append_block(cx, self),
        }
    }

    #[track_caller]
    fn home(self, cx: &Context) -> Region {
        self.parent_region(cx).expect("cannot insert beside a block that is in no region")
    }
}
