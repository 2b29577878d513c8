//! Blocks, their arguments and their edges.

use super::arena::{entry, handle};
use super::erase::Part;
use super::journal::Entry;
use super::layout::Order;
use super::narrow;
use super::pool::List;
use super::value::Owner;
use crate::sync::Flag;
use crate::{Context, Location, Operation, Region, Trait, Type, Use, Value};

handle! {
    /// A list of operations, with arguments.
    Block, "block"
}

#[derive(Default)]
pub(super) struct BlockData {
    pub parent: Option<Region>,
    /// The block's place in its region, while that has its blocks listed.
    pub index: Order,
    pub previous: Option<Block>,
    pub next: Option<Block>,
    pub first: Option<Operation>,
    pub last: Option<Operation>,
    /// Set when an insertion found no free order number. The next comparison numbers the block again.
    pub needs_numbering: Flag,
    pub arguments: List<Value>,
    pub argument_locations: List<Location>,
    pub uses: List<Use>,
    /// Whether its symbols have an index. The first lookup builds that, and it is kept up to date from then on.
    pub is_indexed: Flag,
    pub generation: u16,
}

entry!(BlockData in blocks[Block]);

impl Block {
    /// Creates an empty block that is in no region.
    pub fn new(cx: &mut Context) -> Self {
        let block = cx.ir.blocks.insert(BlockData::default());
        cx.record(|_| Entry::Created(Part::Block(block)));
        block
    }

    /// The region that holds this block.
    #[inline]
    pub fn parent_region(self, cx: &Context) -> Option<Region> {
        cx.ir.blocks[self].parent
    }

    /// The operation whose region holds this block.
    #[inline]
    pub fn parent_op(self, cx: &Context) -> Option<Operation> {
        self.parent_region(cx)?.parent_op(cx)
    }

    /// The block's place in its region.
    pub fn index(self, cx: &Context) -> Option<usize> {
        let data = &cx.ir.blocks[self];
        let region = data.parent?;
        Some(if data.previous.is_none() { 0 } else { region.index_of(cx, self) })
    }

    /// The next block in the region.
    #[inline]
    pub fn next(self, cx: &Context) -> Option<Self> {
        cx.ir.blocks[self].next
    }

    /// The previous block in the region.
    pub fn previous(self, cx: &Context) -> Option<Self> {
        cx.ir.blocks[self].previous
    }

    /// Whether this is the first block of a region.
    #[inline]
    pub fn is_entry(self, cx: &Context) -> bool {
        let data = &cx.ir.blocks[self];
        data.parent.is_some() && data.previous.is_none()
    }

    /// All arguments.
    #[inline]
    pub fn arguments(self, cx: &Context) -> &[Value] {
        &cx.ir.value_lists[&cx.ir.blocks[self].arguments]
    }

    /// The argument at `index`, which must exist.
    pub fn argument(self, cx: &Context, index: usize) -> Value {
        self.arguments(cx)[index]
    }

    /// The type of each argument.
    pub fn argument_types(self, cx: &Context) -> impl ExactSizeIterator<Item = Type> + Clone {
        self.arguments(cx).iter().map(|value| value.ty(cx))
    }

    /// Appends an argument.
    pub fn add_argument(self, cx: &mut Context, ty: Type, location: Location) -> Value {
        let value = Value::new(cx, ty, Owner::Block(self), cx.ir.blocks[self].arguments.len());
        cx.record(|_| Entry::ArgumentAdded(self));
        let data = &mut cx.ir.blocks[self];
        cx.ir.value_lists.push(&mut data.arguments, value);
        cx.ir.location_lists.push(&mut data.argument_locations, location);
        value
    }

    /// Inserts an argument at `index`, which must be at most their number.
    pub fn insert_argument(
        self,
        cx: &mut Context,
        index: usize,
        ty: Type,
        location: Location,
    ) -> Value {
        let mut arguments = self.located_arguments(cx);
        let value = Value::new(cx, ty, Owner::Block(self), index);
        arguments.insert(index, (value, location));
        self.set_arguments(cx, &arguments);
        value
    }

    /// Erases the argument at `index`.
    ///
    /// # Panics
    ///
    /// If it does not exist or is still used.
    #[track_caller]
    pub fn erase_argument(self, cx: &mut Context, index: usize) {
        assert!(index < self.arguments(cx).len(), "the block has no argument {index}");
        self.retain_arguments(cx, |other| other != index);
    }

    /// Keeps the arguments at the indices that `wanted` picks, and erases the others.
    ///
    /// # Panics
    ///
    /// If one of those is still used.
    #[track_caller]
    pub fn retain_arguments(self, cx: &mut Context, mut wanted: impl FnMut(usize) -> bool) {
        let (mut kept, mut erased) = (Vec::new(), Vec::new());
        for (index, argument) in self.located_arguments(cx).into_iter().enumerate() {
            if wanted(index) { kept.push(argument) } else { erased.push(argument.0) }
        }
        let is_unused = erased.iter().all(|argument| argument.is_unused(cx));
        assert!(is_unused, "cannot erase an argument that is still used");
        if !erased.is_empty() {
            self.set_arguments(cx, &kept);
            erased.into_iter().for_each(|argument| Part::Value(argument).erase(cx));
        }
    }

    fn located_arguments(self, cx: &Context) -> Vec<(Value, Location)> {
        let locations = &cx.ir.location_lists[&cx.ir.blocks[self].argument_locations];
        self.arguments(cx).iter().copied().zip(locations.iter().copied()).collect()
    }

    pub(super) fn record_arguments(self, cx: &mut Context) {
        cx.record(|cx| Entry::Arguments { block: self, old: self.located_arguments(cx) });
    }

    pub(super) fn set_arguments(self, cx: &mut Context, arguments: &[(Value, Location)]) {
        self.record_arguments(cx);
        let data = &mut cx.ir.blocks[self];
        cx.ir.value_lists.free(std::mem::take(&mut data.arguments));
        cx.ir.location_lists.free(std::mem::take(&mut data.argument_locations));
        for &(value, location) in arguments {
            cx.ir.values[value].index = narrow(cx.ir.value_lists.push(&mut data.arguments, value));
            cx.ir.location_lists.push(&mut data.argument_locations, location);
        }
    }

    /// Undoes `add_argument`, but for making the value.
    pub(super) fn pop_argument(self, cx: &mut Context) {
        let data = &mut cx.ir.blocks[self];
        let last = data.arguments.len() - 1;
        cx.ir.value_lists.swap_remove(&mut data.arguments, last);
        cx.ir.location_lists.swap_remove(&mut data.argument_locations, last);
    }

    /// Whether the block has no operations.
    #[inline]
    pub fn is_empty(self, cx: &Context) -> bool {
        self.first_op(cx).is_none()
    }

    /// The first operation.
    #[inline]
    pub fn first_op(self, cx: &Context) -> Option<Operation> {
        cx.ir.blocks[self].first
    }

    /// The last operation.
    #[inline]
    pub fn last_op(self, cx: &Context) -> Option<Operation> {
        cx.ir.blocks[self].last
    }

    /// The last operation, if it is a terminator or is unregistered.
    pub fn terminator(self, cx: &Context) -> Option<Operation> {
        self.last_op(cx).filter(|op| op.might_have_trait(cx, Trait::Terminator))
    }

    /// The blocks that the last operation may branch to.
    #[inline]
    pub fn successors(self, cx: &Context) -> &[Self] {
        self.last_op(cx).map_or(&[], |op| op.successors(cx))
    }

    /// The successors that name this block, in no particular order.
    #[inline]
    pub fn uses(self, cx: &Context) -> &[Use] {
        &cx.ir.use_lists[&cx.ir.blocks[self].uses]
    }

    /// The block at the start of each edge to this one. A block with two such edges comes twice.
    pub fn predecessors(self, cx: &Context) -> impl Iterator<Item = Self> {
        self.uses(cx).iter().filter_map(|used| used.user.parent_block(cx))
    }

    /// Makes every branch to this block go to `replacement`.
    pub fn replace_all_uses_with(self, cx: &mut Context, replacement: Self) {
        for used in self.uses(cx).to_vec() {
            used.user.set_successor(cx, used.index(), replacement);
        }
    }

    pub(super) fn add_use(self, cx: &mut Context, user: Operation, index: usize) -> u32 {
        narrow(
            cx.ir.use_lists.push(&mut cx.ir.blocks[self].uses, Use { user, index: narrow(index) }),
        )
    }

    pub(super) fn remove_use(self, cx: &mut Context, place: u32) {
        if let Some(moved) =
            cx.ir.use_lists.swap_remove(&mut cx.ir.blocks[self].uses, place as usize)
        {
            *moved.user.successor_place(cx, moved.index()) = place;
        }
    }
}
