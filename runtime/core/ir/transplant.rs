//! Copying IR into a layer and back. Unlike a clone, this keeps the order of uses, and on the way back the handles.

use std::iter::successors;

use super::Ir;
use super::arena::{Arena, Entry, Handle};
use super::block::BlockData;
use super::operation::{OpData, Rare};
use super::pool::Vacancies;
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

    /// What has become of the entries that came to `layer` by `self`.
    fn fates<T: Entry<Handle = H>>(&self, layer: &Arena<H, T>) -> Fates<H> {
        let (mut survivors, mut erased) = (Self::default(), Vec::with_capacity(self.pairs.len()));
        survivors.pairs.reserve(self.pairs.len());
        for &(original, copy) in &self.pairs {
            if layer.contains(copy) { survivors.add(copy, original) } else { erased.push(original) }
        }
        let new = layer.handles().filter(|&it| survivors.names.get(it).is_none()).collect();
        Fates { survivors, erased, new }
    }

    fn originals(&self) -> impl Iterator<Item = H> {
        self.pairs.iter().map(|&(original, _)| original)
    }
}

struct Fates<H> {
    /// From each copy back to its original's place.
    survivors: Moves<H>,
    /// The originals whose copies are gone.
    erased: Vec<H>,
    new: Vec<H>,
}

impl<H: Handle> Fates<H> {
    /// Erases from `home` what is gone, after `release` has seen it, and finds places for what is new.
    fn settle<T: Entry<Handle = H>>(
        self,
        home: &mut Arena<H, T>,
        release: impl Fn(&mut T),
    ) -> Moves<H> {
        let Self { mut survivors, erased, new } = self;
        erased.into_iter().for_each(|original| release(home.remove(original)));
        let mut places = home.free_places();
        new.into_iter().for_each(|new| survivors.add(new, places()));
        survivors
    }
}

/// How a layer is put back. One thread does that for all, so each works out first as much as it can by reading.
pub(super) struct WayBack {
    ops: Fates<Operation>,
    blocks: Fates<Block>,
    regions: Fates<Region>,
    values: Fates<Value>,
    /// The originals for which something may be kept aside. Another thread may yet add that.
    replaced: (Vec<Block>, Vec<Region>),
    lists: Lists,
}

/// The lists of all the originals, by their pool.
#[derive(Default)]
struct Lists {
    values: Vacancies,
    blocks: Vacancies,
    regions: Vacancies,
    uses: Vacancies,
    places: Vacancies,
    slots: Vacancies,
    locations: Vacancies,
}

impl WayBack {
    /// Puts all that is in `layer` into `home`, in place of what came from there.
    pub fn take(self, layer: &Ir, home: &mut Ir) {
        for block in self.replaced.0 {
            home.symbols.forget(block, &home.blocks[block].is_indexed);
        }
        for region in self.replaced.1 {
            home.listed_blocks.forget(region, &home.regions[region].is_listed);
        }
        home.value_lists.free_all(&self.lists.values);
        home.block_lists.free_all(&self.lists.blocks);
        home.region_lists.free_all(&self.lists.regions);
        home.use_lists.free_all(&self.lists.uses);
        home.place_lists.free_all(&self.lists.places);
        home.slot_lists.free_all(&self.lists.slots);
        home.location_lists.free_all(&self.lists.locations);
        let back = Transplant {
            ops: self.ops.settle(&mut home.ops, |op| op.rare = None),
            blocks: self.blocks.settle(&mut home.blocks, |_| {}),
            regions: self.regions.settle(&mut home.regions, |_| {}),
            values: self.values.settle(&mut home.values, |_| {}),
        };
        back.copy(layer, home);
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
    /// Copies `roots` and all that is in them, `size` ops, into the empty `layer` on `ir`. Also gives the copy of each
    /// root. The other copies still name the root itself, so that the layer can make one stand for the other.
    pub fn out_of(
        ir: &Ir,
        roots: &[Operation],
        size: usize,
        layer: &mut Ir,
    ) -> (Self, Vec<Operation>) {
        let (mut this, mut copies) = (Self::default(), Vec::with_capacity(roots.len()));
        this.ops.pairs.reserve(size);
        this.values.pairs.reserve(size + size / 4);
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
        layer.reserve(this.ops.pairs.len());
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

    /// Plans to put `layer` back into `home`, from where this transplant has filled it.
    pub fn way_back(&self, layer: &Ir, home: &Ir) -> WayBack {
        let (mut lists, size) = (Lists::default(), self.ops.pairs.len());
        for busy in [&mut lists.values, &mut lists.uses, &mut lists.places, &mut lists.slots] {
            busy.reserve(size);
        }
        for op in self.ops.originals().map(|op| &home.ops[op]) {
            lists.places.add(&op.operand_places());
            lists.values.add(&op.operands);
            lists.values.add(&op.results);
            lists.slots.add(&op.slots);
            lists.regions.add(&op.regions);
            if let Some(rare) = &op.rare {
                lists.blocks.add(&rare.successors);
                lists.places.add(&rare.successor_places);
            }
        }
        for block in self.blocks.originals().map(|block| &home.blocks[block]) {
            lists.values.add(&block.arguments);
            lists.locations.add(&block.argument_locations);
            lists.uses.add(&block.uses);
        }
        self.values.originals().for_each(|value| lists.uses.add(&home.values[value].uses));
        WayBack {
            ops: self.ops.fates(&layer.ops),
            blocks: self.blocks.fates(&layer.blocks),
            regions: self.regions.fates(&layer.regions),
            values: self.values.fates(&layer.values),
            replaced: (self.blocks.originals().collect(), self.regions.originals().collect()),
            lists,
        }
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
