//! Copying IR into a layer and back. Unlike a clone, this keeps the order of uses, and on the way back the handles.

use std::iter::successors;
use std::mem::take;

use super::Ir;
use super::arena::{Arena, Entry, Handle};
use super::block::BlockData;
use super::operation::{OpData, Rare};
use super::region::RegionData;
use super::table::HandleTable;
use super::value::{Owner, ValueData};
use crate::sync::Flag;
use crate::{Block, Operation, Region, Use, Value};

/// Where each of some entries goes.
struct Moves<H> {
    pairs: Vec<(H, H)>,
    /// What the copies say in place of each handle. Those that it lacks stay as they are.
    names: HandleTable<H, H>,
}

impl<H> Default for Moves<H> {
    fn default() -> Self {
        Self { pairs: Vec::new(), names: HandleTable::default() }
    }
}

impl<H: Handle> Moves<H> {
    #[inline]
    fn name(&self, handle: H) -> H {
        self.names.get(handle).unwrap_or(handle)
    }

    #[inline]
    fn add(&mut self, from: H, to: H) {
        self.pairs.push((from, to));
        self.names.insert(from, to);
    }

    /// Gives `from` the next place in `layer`, which is empty.
    #[inline]
    fn add_next<T: Entry<Handle = H>>(&mut self, from: H, layer: &Arena<H, T>) {
        self.add(from, layer.beyond(self.pairs.len()));
    }

    /// The way home for all that is in `layer`. What has survived since it came by `self` goes back to its place, and
    /// the rest gets a new one. The originals are given to `release`, and are erased if their copies were.
    fn reversed<T: Entry<Handle = H>>(
        &self,
        layer: &Arena<H, T>,
        home: &mut Arena<H, T>,
        mut release: impl FnMut(H, &mut T),
    ) -> Self {
        let mut back = Self::default();
        for &(original, copy) in &self.pairs {
            if layer.contains(copy) {
                back.add(copy, original);
                release(original, &mut home[original]);
            } else {
                release(original, home.remove(original));
            }
        }
        let mut places = home.free_places();
        for new in layer.handles() {
            if back.names.get(new).is_none() {
                back.add(new, places());
            }
        }
        back
    }
}

/// Where each operation, block, region and value of some IR goes.
#[derive(Default)]
pub(super) struct Transplant {
    ops: Moves<Operation>,
    blocks: Moves<Block>,
    regions: Moves<Region>,
    values: Moves<Value>,
}

impl Transplant {
    /// Copies `roots` and all that is in them into the empty `layer` on `ir`. Also gives the copy of each root. The
    /// other copies still name the root itself, so that the layer can make one stand for the other.
    pub fn out_of(ir: &Ir, roots: &[Operation], layer: &mut Ir) -> (Self, Vec<Operation>) {
        let (mut this, mut copies) = (Self::default(), Vec::with_capacity(roots.len()));
        for &root in roots {
            let mut next = this.ops.pairs.len();
            this.ops.add_next(root, &layer.ops);
            while let Some(&(op, _)) = this.ops.pairs.get(next) {
                this.add_inside(ir, op, layer);
                next += 1;
            }
            copies.push(this.ops.name(root));
            this.ops.names.insert(root, root);
        }
        let (ops, values) = (this.ops.pairs.len(), this.values.pairs.len());
        layer.ops.reserve(ops + ops / 4);
        layer.values.reserve(values + values / 4);
        layer.value_lists.reserve(4 * ops);
        layer.place_lists.reserve(2 * ops);
        layer.use_lists.reserve(3 * ops);
        layer.slot_lists.reserve(2 * ops);
        this.copy(ir, layer);
        (this, copies)
    }

    /// Adds what is directly in the regions of `op`.
    fn add_inside(&mut self, ir: &Ir, op: Operation, layer: &Ir) {
        for &region in &ir.region_lists[&ir.ops[op].regions] {
            self.regions.add_next(region, &layer.regions);
            for block in successors(ir.regions[region].first, |&it| ir.blocks[it].next) {
                self.blocks.add_next(block, &layer.blocks);
                self.add_values(&ir.value_lists[&ir.blocks[block].arguments], layer);
                for inner in successors(ir.blocks[block].first, |&it| ir.ops[it].next) {
                    self.ops.add_next(inner, &layer.ops);
                    self.add_values(&ir.value_lists[&ir.ops[inner].results], layer);
                }
            }
        }
    }

    #[inline]
    fn add_values(&mut self, values: &[Value], layer: &Ir) {
        values.iter().for_each(|&value| self.values.add_next(value, &layer.values));
    }

    /// Puts all that is in `layer` into `home`, in place of what came from there by this transplant.
    pub fn back(&self, layer: &Ir, home: &mut Ir) {
        let back = Self {
            ops: self.ops.reversed(&layer.ops, &mut home.ops, |_, op| {
                home.place_lists.free(op.operand_places());
                home.value_lists.free(take(&mut op.operands));
                home.value_lists.free(take(&mut op.results));
                home.slot_lists.free(take(&mut op.slots));
                home.region_lists.free(take(&mut op.regions));
                if let Some(rare) = op.rare.take() {
                    home.block_lists.free(rare.successors);
                    home.place_lists.free(rare.successor_places);
                }
            }),
            blocks: self.blocks.reversed(&layer.blocks, &mut home.blocks, |handle, block| {
                let block = take(block);
                home.symbols.forget(handle, &block.is_indexed);
                home.value_lists.free(block.arguments);
                home.location_lists.free(block.argument_locations);
                home.use_lists.free(block.uses);
            }),
            regions: self.regions.reversed(&layer.regions, &mut home.regions, |handle, region| {
                home.listed_blocks.forget(handle, &region.is_listed)
            }),
            values: self.values.reversed(&layer.values, &mut home.values, |_, value| {
                home.use_lists.free(take(&mut value.uses));
            }),
        };
        back.copy(layer, home);
    }

    fn copy(&self, from: &Ir, to: &mut Ir) {
        for &(op, place) in &self.ops.pairs {
            let data = self.operation(&from.ops[op], from, to);
            to.ops.put(place, data);
        }
        for &(block, place) in &self.blocks.pairs {
            let data = self.block(&from.blocks[block], from, to);
            to.blocks.put(place, data);
        }
        for &(region, place) in &self.regions.pairs {
            let RegionData { parent, index, first, last, .. } = from.regions[region];
            let [first, last] = [first, last].map(|end| end.map(|it| self.blocks.name(it)));
            let parent = parent.map(|op| self.ops.name(op));
            let data = RegionData {
                parent,
                index,
                first,
                last,
                is_listed: Flag::default(),
                generation: 0,
            };
            to.regions.put(place, data);
        }
        for &(value, place) in &self.values.pairs {
            let ValueData { ty, owner, index, ref uses, .. } = from.values[value];
            let owner = match owner {
                Owner::Operation(op) => Owner::Operation(self.ops.name(op)),
                Owner::Block(block) => Owner::Block(self.blocks.name(block)),
            };
            let uses = to.use_lists.mapped(&from.use_lists[uses], |used| self.used(used));
            to.values.put(place, ValueData { ty, owner, index, uses, generation: 0 });
        }
    }

    fn used(&self, used: Use) -> Use {
        Use { user: self.ops.name(used.user), ..used }
    }

    #[inline]
    fn operation(&self, op: &OpData, from: &Ir, to: &mut Ir) -> OpData {
        let value = |value| self.values.name(value);
        OpData {
            generation: 0,
            kind: op.kind,
            location: op.location,
            parent: op.parent.map(|block| self.blocks.name(block)),
            previous: op.previous.map(|op| self.ops.name(op)),
            next: op.next.map(|op| self.ops.name(op)),
            order: op.order.get().into(),
            operands: to.value_lists.mapped(&from.value_lists[&op.operands], value),
            operand_places: to.place_lists.list(&from.place_lists[&op.operand_places()]).into(),
            results: to.value_lists.mapped(&from.value_lists[&op.results], value),
            slots: to.slot_lists.list(&from.slot_lists[&op.slots]),
            regions: (to.region_lists)
                .mapped(&from.region_lists[&op.regions], |it| self.regions.name(it)),
            rare: op.rare.as_ref().map(|rare| {
                Box::new(Rare {
                    successors: (to.block_lists)
                        .mapped(&from.block_lists[&rare.successors], |it| self.blocks.name(it)),
                    successor_places: to
                        .place_lists
                        .list(&from.place_lists[&rare.successor_places]),
                    attributes: rare.attributes.clone(),
                    properties: rare.properties,
                })
            }),
        }
    }

    fn block(&self, block: &BlockData, from: &Ir, to: &mut Ir) -> BlockData {
        let needs_numbering = Flag::default();
        needs_numbering.set(block.needs_numbering.get());
        BlockData {
            parent: block.parent.map(|region| self.regions.name(region)),
            index: 0.into(),
            previous: block.previous.map(|it| self.blocks.name(it)),
            next: block.next.map(|it| self.blocks.name(it)),
            first: block.first.map(|op| self.ops.name(op)),
            last: block.last.map(|op| self.ops.name(op)),
            needs_numbering,
            arguments: (to.value_lists)
                .mapped(&from.value_lists[&block.arguments], |it| self.values.name(it)),
            argument_locations: (to.location_lists)
                .list(&from.location_lists[&block.argument_locations]),
            uses: to.use_lists.mapped(&from.use_lists[&block.uses], |used| self.used(used)),
            is_indexed: Flag::default(),
            generation: 0,
        }
    }
}
