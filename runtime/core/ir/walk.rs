//! Visiting nested operations. A walk follows the IR's own links, so it needs no stack.

use std::iter::successors;

use rustc_hash::FxHashSet;

use crate::{Block, Context, Operation, Region, Value};

/// How a [visit](Operation::visit) goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Walk {
    /// With what is in this operation.
    Advance,
    /// With what follows it.
    Skip,
    /// Not at all.
    Stop,
}

struct PreOrder<'cx> {
    cx: &'cx Context,
    root: Operation,
    next: Option<Operation>,
}

impl Iterator for PreOrder<'_> {
    type Item = Operation;

    #[inline(always)]
    fn next(&mut self) -> Option<Operation> {
        let op = self.next?;
        self.next = op.next_in_walk(self.cx, self.root);
        Some(op)
    }
}

impl Operation {
    /// The operations of each region in turn, without those nested in them.
    #[inline]
    pub fn children(self, cx: &Context) -> impl DoubleEndedIterator<Item = Self> {
        self.regions(cx).iter().flat_map(|region| region.operations(cx))
    }

    /// This operation and all that are nested in it, each before those that it holds.
    ///
    /// To change the IR along the way, collect the walk first, or use [`visit_mut`](Self::visit_mut).
    pub fn walk(self, cx: &Context) -> impl Iterator<Item = Self> {
        PreOrder { cx, root: self, next: Some(self) }
    }

    /// Calls `visit` along the [walk](Self::walk), as far as it asks. It gives the operation at which that stopped.
    pub fn visit(self, cx: &Context, mut visit: impl FnMut(Self) -> Walk) -> Option<Self> {
        let mut op = self;
        loop {
            op = match visit(op) {
                Walk::Advance => op.next_in_walk(cx, self)?,
                Walk::Skip => op.next_within(cx, self)?,
                Walk::Stop => return Some(op),
            };
        }
    }

    /// Like [`visit`](Self::visit), but `visit` may change or erase anything. The operations in one are listed just
    /// after it is visited, and those that are gone by their turn are left out.
    pub fn visit_mut(
        self,
        cx: &mut Context,
        mut visit: impl FnMut(&mut Context, Self) -> Walk,
    ) -> Option<Self> {
        let mut pending = vec![self];
        while let Some(op) = pending.pop() {
            match (!op.is_erased(cx)).then(|| visit(cx, op)) {
                Some(Walk::Stop) => return Some(op),
                Some(Walk::Advance) if !op.is_erased(cx) => {
                    pending.extend(op.children(cx).rev());
                }
                _ => {}
            }
        }
        None
    }

    /// What a walk of `root` comes to after this operation.
    #[inline(always)]
    fn next_in_walk(self, cx: &Context, root: Self) -> Option<Self> {
        let data = &cx.ir.ops[self];
        match data.next {
            Some(next) if data.regions.len() == 0 && self != root => Some(next),
            _ => self.next_across_blocks(cx, root),
        }
    }

    #[inline(never)]
    fn next_across_blocks(self, cx: &Context, root: Self) -> Option<Self> {
        first_in_regions(cx, self.regions(cx)).or_else(|| self.next_within(cx, root))
    }

    /// What a walk of `root` comes to after all that is in this operation.
    #[inline]
    fn next_within(self, cx: &Context, root: Self) -> Option<Self> {
        if self == root { None } else { self.next(cx).or_else(|| self.next_outwards(cx, root)) }
    }

    fn next_outwards(self, cx: &Context, root: Self) -> Option<Self> {
        let mut op = self;
        while op != root {
            if let next @ Some(_) = op.next_in_parent(cx) {
                return next;
            }
            op = op.parent_op(cx)?;
        }
        None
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
            first_from(cx, block.next(cx)).or_else(|| {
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

#[inline]
fn first_from(cx: &Context, block: Option<Block>) -> Option<Operation> {
    let mut data = &cx.ir.blocks[block?];
    while data.first.is_none() {
        data = &cx.ir.blocks[data.next?];
    }
    data.first
}

#[inline]
fn first_in_regions(cx: &Context, regions: &[Region]) -> Option<Operation> {
    if regions.is_empty() {
        return None;
    }
    regions.iter().find_map(|region| first_from(cx, region.entry_block(cx)))
}
