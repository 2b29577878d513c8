//! Blocks, their arguments and their edges.

use std::sync::OnceLock;

use super::arena::handle;
use super::narrow;
use super::pool::List;
use super::symbols::SymbolIndex;
use super::value::Owner;
use crate::sync::Flag;
use crate::{Context, InsertionPoint, Location, Operation, Region, Trait, Type, Use, Value};

handle! {
    /// A list of operations, with arguments.
    Block, "block"
}

#[derive(Default)]
pub(super) struct BlockData {
    pub parent: Option<Region>,
    /// The block's place in its region.
    pub index: u32,
    pub first: Option<Operation>,
    pub last: Option<Operation>,
    /// Set when an insertion found no free order number. The next comparison numbers the block again.
    pub needs_numbering: Flag,
    pub arguments: List<Value>,
    pub argument_locations: List<Location>,
    pub uses: List<Use>,
    /// Built by the first lookup, and kept up to date from then on.
    pub symbols: OnceLock<Box<SymbolIndex>>,
}

impl Block {
    /// Creates an empty block that is in no region.
    pub fn new(cx: &mut Context) -> Self {
        cx.ir.blocks.insert(BlockData::default())
    }

    /// The region that holds this block.
    #[inline]
    pub fn parent_region(self, cx: &Context) -> Option<Region> {
        cx.ir.blocks[self].parent
    }

    /// The operation whose region holds this block.
    pub fn parent_op(self, cx: &Context) -> Option<Operation> {
        self.parent_region(cx)?.parent_op(cx)
    }

    /// The block's place in its region.
    pub fn index(self, cx: &Context) -> Option<usize> {
        let data = &cx.ir.blocks[self];
        data.parent.map(|_| data.index as usize)
    }

    /// Whether this is the first block of a region.
    pub fn is_entry(self, cx: &Context) -> bool {
        self.index(cx) == Some(0)
    }

    /// All arguments.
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
        let value = Value::new(cx, ty, Owner::Block(self), index);
        let data = &mut cx.ir.blocks[self];
        cx.ir.value_lists.insert(&mut data.arguments, index, value);
        cx.ir.location_lists.insert(&mut data.argument_locations, index, location);
        self.renumber_arguments(cx, index);
        value
    }

    /// Erases the argument at `index`.
    ///
    /// # Panics
    ///
    /// If it does not exist or is still used.
    pub fn erase_argument(self, cx: &mut Context, index: usize) {
        let argument = self.argument(cx, index);
        assert!(argument.uses(cx).is_empty(), "cannot erase an argument that is still used");
        argument.free(cx);
        let data = &mut cx.ir.blocks[self];
        cx.ir.value_lists.remove(&mut data.arguments, index);
        cx.ir.location_lists.remove(&mut data.argument_locations, index);
        self.renumber_arguments(cx, index);
    }

    fn renumber_arguments(self, cx: &mut Context, from: usize) {
        for (index, &value) in
            cx.ir.value_lists[&cx.ir.blocks[self].arguments].iter().enumerate().skip(from)
        {
            cx.ir.values[value].index = narrow(index);
        }
    }

    /// Whether the block has no operations.
    pub fn is_empty(self, cx: &Context) -> bool {
        self.first_op(cx).is_none()
    }

    /// The first operation.
    pub fn first_op(self, cx: &Context) -> Option<Operation> {
        cx.ir.blocks[self].first
    }

    /// The last operation.
    pub fn last_op(self, cx: &Context) -> Option<Operation> {
        cx.ir.blocks[self].last
    }

    /// The last operation, if it is a terminator or is unregistered.
    pub fn terminator(self, cx: &Context) -> Option<Operation> {
        self.last_op(cx).filter(|op| op.might_have_trait(cx, Trait::Terminator))
    }

    /// The blocks that the last operation may branch to.
    pub fn successors(self, cx: &Context) -> &[Self] {
        self.last_op(cx).map_or(&[], |op| op.successors(cx))
    }

    /// The successors that name this block, in no particular order.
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

    /// Moves `op` and all that follows it into a new block, which comes next in the region.
    ///
    /// # Panics
    ///
    /// If `op` is not in this block.
    pub fn split_before(self, cx: &mut Context, op: Operation) -> Self {
        assert_eq!(
            op.parent_block(cx),
            Some(self),
            "a block can only be split at one of its own operations"
        );
        let tail = Self::new(cx);
        if let Some((region, index)) = self.parent_region(cx).zip(self.index(cx)) {
            region.insert_block(cx, index + 1, tail);
        }
        let mut next = Some(op);
        while let Some(op) = next {
            next = op.next(cx);
            op.move_to(cx, InsertionPoint::End(tail));
        }
        tail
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
