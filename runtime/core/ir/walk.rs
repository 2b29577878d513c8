//! Visiting nested operations. A walk follows the IR's own links, so it needs no stack.

use std::iter::successors;

use rustc_hash::FxHashSet;

use crate::{Block, Context, Operation, Region, Value};

impl Operation {
    /// This operation and all that are nested in it, each before those that it holds.
    ///
    /// To change the IR along the way, collect the walk first.
    pub fn walk(self, cx: &Context) -> impl Iterator<Item = Self> {
        successors(Some(self), move |&op| {
            first_in_regions(cx, op.regions(cx)).or_else(|| {
                let outwards = successors(Some(op), |op| op.parent_op(cx));
                outwards.take_while(|&op| op != self).find_map(|op| op.next_in_parent(cx))
            })
        })
    }

    /// This operation and all that are nested in it, each after those that it holds.
    pub fn walk_post_order(self, cx: &Context) -> impl Iterator<Item = Self> {
        let innermost =
            |op| successors(Some(op), |op: &Self| first_in_regions(cx, op.regions(cx))).last();
        successors(innermost(self), move |&op| match op == self {
            true => None,
            false => op.next_in_parent(cx).map_or(op.parent_op(cx), innermost),
        })
    }

    /// The next operation with the same parent, in whichever block or region.
    fn next_in_parent(self, cx: &Context) -> Option<Self> {
        self.next(cx).or_else(|| {
            let block = self.parent_block(cx)?;
            let region = block.parent_region(cx)?;
            first_in_blocks(cx, &region.blocks(cx)[block.index(cx)? + 1..]).or_else(|| {
                first_in_regions(cx, &region.parent_op(cx)?.regions(cx)[region.index(cx)? + 1..])
            })
        })
    }
}

impl Block {
    /// The operations in this block at any depth, each before those that it holds.
    pub fn walk(self, cx: &Context) -> impl Iterator<Item = Operation> {
        self.operations(cx).flat_map(|op| op.walk(cx))
    }
}

impl Region {
    /// The operations in this region at any depth, each before those that it holds.
    pub fn walk(self, cx: &Context) -> impl Iterator<Item = Operation> {
        self.operations(cx).flat_map(|op| op.walk(cx))
    }

    /// The values that are used in this region at any depth but defined outside it, in the order of their first uses.
    pub fn captured_values(self, cx: &Context) -> Vec<Value> {
        let mut seen = FxHashSet::default();
        let is_outer =
            |value: Value| value.parent_region(cx).is_none_or(|home| !self.contains(cx, home));
        let used = self.walk(cx).flat_map(|op| op.operands(cx)).copied();
        used.filter(|&value| seen.insert(value) && is_outer(value)).collect()
    }

    /// The blocks that can be reached from the entry, each after every block that dominates it.
    pub fn reverse_post_order(self, cx: &Context) -> Vec<Block> {
        let Some(entry) = self.entry_block(cx) else { return Vec::new() };
        let mut seen = FxHashSet::from_iter([entry]);
        let (mut path, mut order) = (vec![(entry, entry.successors(cx).iter())], Vec::new());
        while let Some((block, successors)) = path.last_mut() {
            match successors.find(|&&next| seen.insert(next)) {
                Some(&next) => path.push((next, next.successors(cx).iter())),
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order.reverse();
        order
    }
}

fn first_in_blocks(cx: &Context, blocks: &[Block]) -> Option<Operation> {
    blocks.iter().find_map(|block| block.first_op(cx))
}

fn first_in_regions(cx: &Context, regions: &[Region]) -> Option<Operation> {
    regions.iter().find_map(|region| first_in_blocks(cx, region.blocks(cx)))
}
