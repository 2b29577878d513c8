//! Erasing what a region does not need: unreachable blocks, and ops and arguments that only feed each other.

use opgen_core::{AsOperation, Block, Context, Operation, Region, Trait, interface};
use rustc_hash::{FxHashMap, FxHashSet};

use super::dead_cycles::erase_dead_cycles;
use super::merge_blocks;

/// How far regions are simplified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RegionSimplification {
    /// Not at all.
    Disabled,
    /// Unreachable blocks, dead ops and dead block arguments are erased.
    Normal,
    /// Blocks that do the same are merged too, and arguments that always get one value are replaced by it.
    Aggressive,
}

/// An op by which other code names its block. Where that block is unreachable, the region keeps all of its blocks.
pub trait NamesBlock: AsOperation {}

interface!(NamesBlock for Operation {});

pub(super) fn may_have_cycles(cx: &Context, region: Region) -> bool {
    !region.is_empty(cx) && (region.single_block(cx).is_none() || !region.has_dominance(cx))
}

/// `regions` has each before those that it holds.
pub(super) fn simplify(cx: &mut Context, regions: &[Region], level: RegionSimplification) -> bool {
    if level == RegionSimplification::Disabled {
        return false;
    }
    let mut changed = erase_unreachable_blocks(cx, regions, &Places::of(cx, regions));
    for &region in regions.iter().rev() {
        if region.is_erased(cx) {
            continue;
        }
        changed |= erase_dead_cycles(cx, region);
        if level == RegionSimplification::Aggressive && region.single_block(cx).is_none() {
            changed |= merge_blocks::merge_equal_blocks(cx, region);
            changed |= merge_blocks::drop_redundant_arguments(cx, region);
        }
    }
    changed
}

/// Blocks, numbered so that only the edge that closes a loop goes to a lower number.
#[derive(Default)]
pub(super) struct Places(FxHashMap<Block, usize>);

impl Places {
    const UNREACHABLE: usize = usize::MAX;

    pub fn of(cx: &Context, regions: &[Region]) -> Self {
        // A region's numbers go on from those around it, since its blocks may be inlined there.
        let mut places = FxHashMap::default();
        for region in regions.iter().filter(|it| !it.is_erased(cx) && it.single_block(cx).is_none())
        {
            let (reachable, all) = (region.reverse_post_order(cx), region.blocks(cx));
            let first = places.len();
            if reachable.len() < all.len() {
                places.extend(all.iter().map(|&block| (block, Self::UNREACHABLE)));
            }
            places.extend(reachable.into_iter().zip(first..));
        }
        Self(places)
    }

    /// The ops in the unreachable blocks that have not been erased.
    pub fn unreachable_ops(&self, cx: &Context) -> FxHashSet<Operation> {
        let kept = self
            .0
            .iter()
            .filter(|&(block, &place)| place == Self::UNREACHABLE && !block.is_erased(cx));
        kept.flat_map(|(block, _)| block.walk(cx)).collect()
    }

    /// Whether `op` branches back to a block that has lost every other way in, so that the loop is cut off.
    pub fn closes_dead_loop(&self, cx: &Context, op: Operation) -> bool {
        op.successors(cx).iter().filter(|head| head.uses(cx).len() == 1).any(|head| {
            let own = op.parent_block(cx).and_then(|block| self.0.get(&block));
            // A block that is new since the numbering may be the end of one that closed a loop.
            self.0.get(head).is_some_and(|head| own.is_none_or(|own| head <= own))
        })
    }
}

pub(super) fn erase_unreachable_blocks(
    cx: &mut Context,
    regions: &[Region],
    places: &Places,
) -> bool {
    let mut changed = false;
    for &region in regions {
        if region.is_erased(cx) || region.single_block(cx).is_some() {
            continue;
        }
        let others = region
            .blocks(cx)
            .iter()
            .filter(|block| places.0.get(block) == Some(&Places::UNREACHABLE));
        let others: Vec<_> = others.copied().collect();
        let names_block = |op: Operation| op.interface::<dyn NamesBlock>(cx).is_some();
        if !others.is_empty() && !others.iter().flat_map(|it| it.walk(cx)).any(names_block) {
            Block::erase_all(cx, &others);
            changed = true;
        }
    }
    changed
}

/// The ops directly in `op` whose regions can be changed side by side.
pub(crate) fn isolated_children(cx: &Context, op: Operation) -> Vec<Operation> {
    op.children(cx).filter(|child| child.has_trait(cx, Trait::IsolatedFromAbove)).collect()
}
