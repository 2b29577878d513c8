//! SSA values and their use lists.

use smallvec::SmallVec;

use super::arena::{entry, handle};
use super::erase::Part;
use super::journal::Entry;
use super::narrow;
use super::pool::List;
use crate::{Block, Context, Location, Operation, Region, Type};

handle! {
    /// An SSA value: the result of an operation, or the argument of a block.
    Value, "value"
}

pub(super) struct ValueData {
    pub ty: Type,
    pub owner: Owner,
    pub index: u32,
    /// Each user records where in this list it is, so that it can leave in constant time.
    pub uses: List<Use>,
    pub generation: u16,
}

entry!(ValueData in values[Value]);

#[derive(Clone, Copy)]
pub(super) enum Owner {
    Operation(Operation),
    Block(Block),
}

/// Where a [`Value`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Definition {
    /// The result of this operation at this index.
    Result(Operation, usize),
    /// The argument of this block at this index.
    Argument(Block, usize),
}

/// One operand that names a value, or one successor that names a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    pub(super) user: Operation,
    pub(super) index: u32,
}

impl Use {
    /// The operation that has the operand or successor.
    #[inline]
    pub fn user(self) -> Operation {
        self.user
    }

    /// Which of its operands or successors this is.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

impl Value {
    #[inline]
    pub(super) fn new(cx: &mut Context, ty: Type, owner: Owner, index: usize) -> Self {
        let data =
            ValueData { ty, owner, index: narrow(index), uses: List::default(), generation: 0 };
        let value = cx.ir.values.insert(data);
        cx.record(|_| Entry::Created(Part::Value(value)));
        value
    }

    /// The value's type.
    #[inline]
    pub fn ty(self, cx: &Context) -> Type {
        cx.ir.values[self].ty
    }

    /// Changes the value's type.
    pub fn set_type(self, cx: &mut Context, ty: Type) {
        let old = self.ty(cx);
        if old != ty {
            cx.record(|_| Entry::Type { value: self, old });
            cx.ir.values[self].ty = ty;
        }
    }

    /// Where the value comes from.
    #[inline]
    pub fn definition(self, cx: &Context) -> Definition {
        let data = &cx.ir.values[self];
        match data.owner {
            Owner::Operation(op) => Definition::Result(op, data.index as usize),
            Owner::Block(block) => Definition::Argument(block, data.index as usize),
        }
    }

    /// The operation whose result this is, or `None` for a block's argument.
    #[inline]
    pub fn defining_op(self, cx: &Context) -> Option<Operation> {
        match self.definition(cx) {
            Definition::Result(op, _) => Some(op),
            Definition::Argument(..) => None,
        }
    }

    /// The block that defines the value, unless its operation is in none.
    #[inline]
    pub fn parent_block(self, cx: &Context) -> Option<Block> {
        match self.definition(cx) {
            Definition::Result(op, _) => op.parent_block(cx),
            Definition::Argument(block, _) => Some(block),
        }
    }

    /// The region that defines the value.
    #[inline]
    pub fn parent_region(self, cx: &Context) -> Option<Region> {
        self.parent_block(cx)?.parent_region(cx)
    }

    /// The location of the defining operation, or of the argument.
    pub fn location(self, cx: &Context) -> Location {
        match self.definition(cx) {
            Definition::Result(op, _) => op.location(cx),
            Definition::Argument(block, index) => {
                cx.ir.location_lists[&cx.ir.blocks[block].argument_locations][index]
            }
        }
    }

    /// Changes the location of the defining operation, or of the argument.
    pub fn set_location(self, cx: &mut Context, location: Location) {
        match self.definition(cx) {
            Definition::Result(op, _) => op.set_location(cx, location),
            Definition::Argument(block, index) => {
                block.record_arguments(cx);
                cx.ir.location_lists[&cx.ir.blocks[block].argument_locations][index] = location;
            }
        }
    }

    /// The operands that name this value, in no particular order.
    #[inline]
    pub fn uses(self, cx: &Context) -> &[Use] {
        &cx.ir.use_lists[&cx.ir.values[self].uses]
    }

    /// The operation of each use. One that uses the value twice comes twice.
    pub fn users(self, cx: &Context) -> impl ExactSizeIterator<Item = Operation> {
        self.uses(cx).iter().map(|used| used.user)
    }

    /// Makes every use of this value use `replacement`.
    pub fn replace_all_uses_with(self, cx: &mut Context, replacement: Self) {
        // In the order of `replace_uses_if`, with no need to list the uses first.
        while let Some(&used) = self.uses(cx).last().filter(|_| self != replacement) {
            used.user.set_operand(cx, used.index(), replacement);
        }
    }

    /// Makes the uses that `wanted` picks use `replacement`.
    pub fn replace_uses_if(
        self,
        cx: &mut Context,
        replacement: Self,
        mut wanted: impl FnMut(&Context, Use) -> bool,
    ) {
        // The latest use comes first, as in MLIR, which decides the order of a worklist. It is also quickest to remove.
        for &used in SmallVec::<[Use; 4]>::from_slice(self.uses(cx)).iter().rev() {
            if wanted(cx, used) {
                used.user.set_operand(cx, used.index(), replacement);
            }
        }
    }

    /// Records a use, and gives its place in the list.
    #[inline]
    pub(super) fn add_use(self, cx: &mut Context, user: Operation, index: usize) -> u32 {
        narrow(
            cx.ir.use_lists.push(&mut cx.ir.values[self].uses, Use { user, index: narrow(index) }),
        )
    }

    #[inline]
    pub(super) fn remove_use(self, cx: &mut Context, place: u32) {
        if let Some(moved) =
            cx.ir.use_lists.swap_remove(&mut cx.ir.values[self].uses, place as usize)
        {
            cx.ir.place_lists[&cx.ir.ops[moved.user].operand_places()][moved.index()] = place;
        }
    }
}
