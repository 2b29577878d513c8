//! Erasing what a region does not need: unreachable blocks, and ops and arguments that only feed each other.

use opgen_core::{Block, Context, Definition, Operation, Region, Trait, Value};
use rustc_hash::FxHashSet;

use super::edges::Edges;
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

pub(super) fn may_have_cycles(cx: &Context, region: Region) -> bool {
    !region.is_empty(cx) && (region.single_block(cx).is_none() || !region.has_dominance(cx))
}

/// `regions` has each before those that it holds.
pub(super) fn simplify(cx: &mut Context, regions: &[Region], level: RegionSimplification) -> bool {
    if level == RegionSimplification::Disabled {
        return false;
    }
    let mut changed = erase_unreachable_blocks(cx, regions);
    for &region in regions.iter().rev() {
        if region.is_erased(cx) {
            continue;
        }
        changed |= erase_dead_code(cx, region);
        if level == RegionSimplification::Aggressive && region.single_block(cx).is_none() {
            changed |= merge_blocks::merge_equal_blocks(cx, region);
            changed |= merge_blocks::drop_redundant_arguments(cx, region);
        }
    }
    changed
}

pub(super) fn erase_unreachable_blocks(cx: &mut Context, regions: &[Region]) -> bool {
    let mut changed = false;
    for &region in regions {
        if region.is_erased(cx) || region.single_block(cx).is_some() {
            continue;
        }
        let reachable = region.reverse_post_order(cx);
        if reachable.len() < region.blocks(cx).len() {
            let reachable = FxHashSet::from_iter(reachable);
            let others = region.blocks(cx).iter().filter(|block| !reachable.contains(block));
            Block::erase_all(cx, &others.copied().collect::<Vec<_>>());
            changed = true;
        }
    }
    changed
}

/// What is needed, in one region. Everything else is taken for dead, so that a cycle does not keep itself alive.
#[derive(Default)]
struct Liveness {
    ops: FxHashSet<Operation>,
    arguments: FxHashSet<Value>,
    pending: Vec<Value>,
    edges: Edges,
}

impl Liveness {
    fn of(cx: &Context, region: Region) -> Self {
        let mut live = Self::default();
        live.ops.reserve(region.operations(cx).count());
        let is_used_inside =
            |value: &&Value| value.users(cx).any(|user| user.parent_region(cx) != Some(region));
        for &block in region.blocks(cx) {
            let is_fixed = !live.edges.are_known(cx, block);
            let arguments = block.arguments(cx).iter();
            live.pending.extend(arguments.filter(|value| is_fixed || is_used_inside(value)));
            for op in block.operations(cx) {
                if !op.would_be_trivially_dead(cx) {
                    live.need(cx, op);
                }
                live.pending.extend(op.results(cx).iter().filter(is_used_inside));
            }
        }
        while let Some(value) = live.pending.pop() {
            match value.definition(cx) {
                _ if value.parent_region(cx) != Some(region) => {}
                Definition::Result(op, _) => live.need(cx, op),
                Definition::Argument(block, index) if live.arguments.insert(value) => {
                    let edges = block.uses(cx).iter();
                    live.pending.extend(edges.filter_map(|&it| live.edges.passed(cx, it, index)));
                }
                Definition::Argument(..) => {}
            }
        }
        live
    }

    fn need(&mut self, cx: &Context, op: Operation) {
        if !self.ops.insert(op) {
            return;
        }
        let ranges = (!op.successors(cx).is_empty()).then(|| self.edges.ranges(cx, op));
        let Some(ranges) = ranges.flatten() else { return self.pending.extend(op.operands(cx)) };
        let mut own: Vec<_> = op.operands(cx).iter().copied().map(Some).collect();
        for (range, successor) in ranges.iter().zip(op.successors(cx)) {
            own[range.clone()].fill(None);
            // The branch makes the first arguments itself.
            self.pending.extend(successor.arguments(cx).iter().rev().skip(range.len()));
        }
        self.pending.extend(own.into_iter().flatten());
    }
}

fn erase_dead_code(cx: &mut Context, region: Region) -> bool {
    let live = Liveness::of(cx, region);
    let ops: Vec<_> = region.operations(cx).filter(|op| !live.ops.contains(op)).collect();
    let arguments = region.blocks(cx).iter().flat_map(|block| block.arguments(cx));
    let arguments: Vec<_> = arguments.filter(|it| !live.arguments.contains(it)).copied().collect();
    // The dead may use each other, so all let go before any is erased.
    for &op in &ops {
        op.set_operands(cx, &[]);
    }
    Block::erase_arguments_and_operands(cx, &arguments);
    for &op in &ops {
        op.erase(cx);
    }
    !ops.is_empty() || !arguments.is_empty()
}

/// The ops directly in `op` whose regions can be changed side by side.
pub(crate) fn isolated_children(cx: &Context, op: Operation) -> Vec<Operation> {
    let children = op.regions(cx).iter().flat_map(|region| region.operations(cx));
    children.filter(|child| child.has_trait(cx, Trait::IsolatedFromAbove)).collect()
}
