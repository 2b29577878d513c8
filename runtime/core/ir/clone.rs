//! Copying operations and regions.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::arena::NearHasher;
use super::push_each;
use crate::{Block, Context, Operation, OperationState, Region, Value};

/// What each value and block stands for in a copy. Whatever is not mapped stands for itself.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: HashMap<Value, Value, BuildHasherDefault<NearHasher>>,
    blocks: FxHashMap<Block, Block>,
}

impl Mapping {
    /// A mapping of nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes copies use `to` where the original uses `from`.
    pub fn map_value(&mut self, from: Value, to: Value) {
        self.values.insert(from, to);
    }

    /// Maps each of `from` to the matching one of `to`.
    pub fn map_values(&mut self, from: &[Value], to: &[Value]) {
        self.values.extend(from.iter().copied().zip(to.iter().copied()));
    }

    /// Makes copies branch to `to` where the original branches to `from`.
    pub fn map_block(&mut self, from: Block, to: Block) {
        self.blocks.insert(from, to);
    }

    /// What `value` stands for.
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What `block` stands for.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }

    fn copy_empty_blocks(&mut self, cx: &mut Context, source: Region, target: Region) {
        for block in source.blocks(cx).to_vec() {
            let copy = target.add_block(cx);
            self.map_block(block, copy);
            for argument in block.arguments(cx).to_vec() {
                self.map_value(
                    argument,
                    copy.add_argument(cx, argument.ty(cx), argument.location(cx)),
                );
            }
        }
    }

    /// Copies `op` with empty blocks, and without operands or successors, which may not have been copied yet.
    fn copy_shell(&mut self, cx: &mut Context, op: Operation) -> Operation {
        let mut regions = SmallVec::<[Region; 2]>::new();
        for index in 0..op.regions(cx).len() {
            regions.push(Region::new(cx));
            self.copy_empty_blocks(cx, op.region(cx, index), regions[index]);
        }
        let mut types = SmallVec::<[_; 4]>::new();
        push_each(&mut types, op.result_types(cx));
        let data = &cx.ir.ops[op];
        let rare = data.rare.as_ref().map(|rare| (rare.attributes.clone(), rare.properties));
        let (kind, location, slots) =
            (data.kind, data.location, cx.ir.slot_lists.duplicate(&data.slots));
        let copy = Operation::shell(cx, kind, location, slots, &regions);
        copy.add_results(cx, &types);
        if let Some(parts) = rare {
            let rare = copy.rare_mut(cx);
            (rare.attributes, rare.properties) = parts;
        }
        self.map_values(op.results(cx), copy.results(cx));
        copy
    }

    /// Copies `ops`, which are in walk order, into the copies of their blocks.
    fn copy_nested(&mut self, cx: &mut Context, ops: &[Operation]) {
        let mut copies = Vec::with_capacity(ops.len());
        self.values.reserve(ops.len());
        for &op in ops {
            let copy = self.copy_shell(cx, op);
            let block = op.parent_block(cx).expect("a nested operation is in a block");
            copy.link(cx, self.block(block), None);
            copies.push(copy);
        }
        for (&op, copy) in ops.iter().zip(copies) {
            self.connect(cx, op, copy);
        }
    }

    fn connect(&self, cx: &mut Context, op: Operation, copy: Operation) {
        let (mut operands, mut successors) = (SmallVec::<[_; 4]>::new(), SmallVec::<[_; 2]>::new());
        push_each(&mut operands, op.operands(cx).iter().map(|&value| self.value(value)));
        push_each(&mut successors, op.successors(cx).iter().map(|&block| self.block(block)));
        copy.replace_operands(cx, &operands);
        if !successors.is_empty() {
            copy.set_successors(cx, &successors);
        }
    }
}

impl OperationState {
    /// An operation with the name, the location, the attributes and the properties of `op`, and no other parts yet.
    pub fn like(cx: &Context, op: Operation) -> Self {
        let mut state = Self::named(cx, op.op_name(cx), op.location(cx));
        state.add_attributes(op.discardable_attributes(cx).iter().copied());
        (state.slots, state.properties) =
            (SmallVec::from_slice(op.slots(cx)), op.unregistered_properties(cx));
        state
    }
}

impl Operation {
    /// Copies the operation and everything in it. The copy is in no block, and uses the same outer values.
    pub fn deep_clone(self, cx: &mut Context) -> Self {
        self.clone_with(cx, &mut Mapping::new())
    }

    /// Like [`deep_clone`](Self::deep_clone), but replaces the outer values and blocks that `mapping` maps, and adds all
    /// that is copied to it.
    pub fn clone_with(self, cx: &mut Context, mapping: &mut Mapping) -> Self {
        let nested: Vec<_> = self.walk(cx).skip(1).collect();
        let copy = mapping.copy_shell(cx, self);
        mapping.copy_nested(cx, &nested);
        mapping.connect(cx, self, copy);
        copy
    }
}

impl Region {
    /// Appends a copy of each block to `target`. It replaces the outer values and blocks that `mapping` maps, and adds
    /// all that is copied to it.
    pub fn clone_blocks_into(self, cx: &mut Context, target: Self, mapping: &mut Mapping) {
        let nested: Vec<_> = self.walk(cx).collect();
        mapping.copy_empty_blocks(cx, self, target);
        mapping.copy_nested(cx, &nested);
    }
}
