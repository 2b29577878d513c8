//! Taking in the IR that another thread has read. All of it moves by the same distance, so that needs no lookup.

use super::Ir;
use super::arena::Distance;
use super::erase::Part;
use super::value::Owner;
use crate::sync::Flag;
use crate::{Block, Context, Operation, Region, Use, Value};

/// One thread puts together the IR that others make, and cannot keep up with more than these.
pub(crate) const MAX_FEEDERS: usize = 8;

/// How far each kind of handle has moved.
#[derive(Clone, Copy)]
pub(crate) struct Moved {
    pub ops: Distance<Operation>,
    pub values: Distance<Value>,
    blocks: Distance<Block>,
    regions: Distance<Region>,
}

impl Context {
    /// Takes all of `other`, which names nothing here, and appends the operations of its `body` to `block`.
    pub(crate) fn absorb(&mut self, other: Ir, body: Block, block: Block) -> Moved {
        let moved = self.ir.append(other);
        let body = moved.blocks.of(body);
        while let Some(op) = body.first_op(self) {
            op.detach(self);
            op.link(self, block, None);
        }
        body.erase(self);
        moved
    }

    /// Takes all of `other`, which names nothing here. Of each of `pairs`, the region here gets the blocks of that in
    /// `other`, which belongs to no operation.
    pub(crate) fn absorb_regions(&mut self, other: Ir, pairs: &[(Region, Region)]) {
        let moved = self.ir.append(other);
        for &(own, theirs) in pairs {
            let theirs = moved.regions.of(theirs);
            theirs.move_blocks_into(self, own);
            Part::Region(theirs).erase(self);
        }
    }
}

impl Ir {
    /// Makes room for about so many more operations. A thread's job is too short to grow step by step.
    pub(crate) fn reserve(&mut self, ops: usize) {
        self.ops.reserve(ops + ops / 4);
        self.values.reserve(ops + ops / 2);
        self.blocks.reserve(ops / 4);
        self.regions.reserve(ops / 4);
        self.value_lists.reserve(4 * ops);
        self.place_lists.reserve(2 * ops);
        self.use_lists.reserve(3 * ops);
        self.slot_lists.reserve(2 * ops);
    }

    fn append(&mut self, other: Self) -> Moved {
        let moved = Moved {
            ops: self.ops.end(),
            values: self.values.end(),
            blocks: self.blocks.end(),
            regions: self.regions.end(),
        };
        let Moved { ops, values, blocks, regions } = moved;
        let value_lists = self.value_lists.append(other.value_lists, |it| values.of(it));
        let block_lists = self.block_lists.append(other.block_lists, |it| blocks.of(it));
        let region_lists = self.region_lists.append(other.region_lists, |it| regions.of(it));
        let use_lists =
            self.use_lists.append(other.use_lists, |it| Use { user: ops.of(it.user), ..it });
        let place_lists = self.place_lists.append(other.place_lists, |it| it);
        let slot_lists = self.slot_lists.append(other.slot_lists, |it| it);
        let location_lists = self.location_lists.append(other.location_lists, |it| it);
        self.ops.append(other.ops, |op| {
            blocks.shift(&mut op.parent);
            ops.shift(&mut op.previous);
            ops.shift(&mut op.next);
            op.operands.shift(value_lists);
            op.operand_places.shift(place_lists);
            op.results.shift(value_lists);
            op.slots.shift(slot_lists);
            op.regions.shift(region_lists);
            if let Some(rare) = &mut op.rare {
                rare.successors.shift(block_lists);
                rare.successor_places.shift(place_lists);
            }
        });
        self.blocks.append(other.blocks, |block| {
            regions.shift(&mut block.parent);
            blocks.shift(&mut block.previous);
            blocks.shift(&mut block.next);
            ops.shift(&mut block.first);
            ops.shift(&mut block.last);
            block.arguments.shift(value_lists);
            block.argument_locations.shift(location_lists);
            block.uses.shift(use_lists);
            block.is_indexed = Flag::default();
        });
        self.regions.append(other.regions, |region| {
            ops.shift(&mut region.parent);
            blocks.shift(&mut region.first);
            blocks.shift(&mut region.last);
            region.is_listed = Flag::default();
        });
        self.values.append(other.values, |value| {
            value.owner = match value.owner {
                Owner::Operation(op) => Owner::Operation(ops.of(op)),
                Owner::Block(block) => Owner::Block(blocks.of(block)),
            };
            value.uses.shift(use_lists);
        });
        moved
    }
}
