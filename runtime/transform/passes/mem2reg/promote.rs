//! Turning one slot into values. The work is in proportion to its accesses and to the blocks through which it is live.

use opgen_core::{
    Block, Context, DominatorTree, InsertionPoint, InterfaceRef, Operation, Region, Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{MemorySlot, PromotableAccess, PromotableAllocation, SlotAccess};
use crate::rewrite::{Match, Rewriter, pass_more, require};

/// The shape of a region, which promotion does not change.
pub(super) struct Flow {
    region: Region,
    tree: DominatorTree,
    /// Each reachable block's place in the tree's preorder.
    places: FxHashMap<Block, usize>,
    /// Where what is stored in each block first meets what is not.
    frontiers: FxHashMap<Block, Vec<Block>>,
}

struct Access {
    op: Operation,
    hook: InterfaceRef<dyn PromotableAccess>,
    kind: SlotAccess,
    block: Block,
}

struct Marker {
    op: Operation,
    hook: InterfaceRef<dyn PromotableAccess>,
}

impl Flow {
    pub fn of(cx: &Context, region: Region) -> Self {
        let tree = DominatorTree::of(cx, region);
        let mut frontiers = FxHashMap::<_, Vec<_>>::default();
        for &join in tree.preorder().iter().filter(|block| block.uses(cx).len() > 1) {
            for from in join.predecessors(cx).filter(|&from| tree.is_reachable(from)) {
                let upwards = std::iter::successors(Some(from), |&it| tree.immediate_dominator(it));
                for block in upwards.take_while(|&it| Some(it) != tree.immediate_dominator(join)) {
                    let frontier = frontiers.entry(block).or_default();
                    if frontier.last() == Some(&join) {
                        break;
                    }
                    frontier.push(join);
                }
            }
        }
        let places = tree.preorder().iter().copied().zip(0..).collect();
        Self { region, tree, places, frontiers }
    }

    /// Gives the number of block arguments that it adds.
    pub fn promote(&self, cx: &mut Context, op: Operation, slot: MemorySlot) -> Match<usize> {
        let home = op.parent_block(cx).ok_or("the allocation is in no block")?;
        require(!slot.pointer.is_unused(cx), "nothing uses it")?;
        let (accesses, markers) = self.accesses(cx, slot)?;
        // Such a slot needs no search, however far its loads are.
        let is_set_at_home =
            accesses.iter().all(|it| it.kind == SlotAccess::Load || it.block == home);
        let joins = if is_set_at_home { Vec::new() } else { self.joins(cx, home, &accesses) };
        let at_end = FxHashMap::default();
        let mut content =
            Content { flow: self, op, slot, home, is_set_at_home, initial: None, at_end };
        let announce = |cx: &mut Context, point, value| {
            markers.iter().try_for_each(|marker| {
                let rw = &mut Rewriter::before(cx, marker.op);
                rw.set_insertion_point(point);
                marker.hook.observe(rw, value)
            })
        };

        for &join in &joins {
            let argument = join.add_argument(cx, slot.ty, slot.pointer.location(cx));
            content.at_end.insert(join, argument);
            announce(cx, InsertionPoint::Start(join), argument)?;
        }
        // A block comes after those that dominate it, so a value is final by the time that it is stored.
        for Access { op, hook, kind, block } in &accesses {
            let before =
                (*kind != SlotAccess::Store).then(|| content.at(cx, *block)).transpose()?;
            let rw = &mut Rewriter::before(cx, *op);
            if let (SlotAccess::Load, Some(before)) = (kind, before) {
                let loaded = hook.loaded(rw, slot, before)?;
                rw.replace(*op, [loaded])?;
            } else {
                let stored = hook.stored(rw, slot, before)?;
                require(stored.ty(rw) == slot.ty && op.is_unused(rw), "the store does not fit")?;
                content.at_end.insert(*block, stored);
                announce(cx, InsertionPoint::Before(*op), stored)?;
                op.erase(cx);
            }
        }
        let mut edges = Vec::new();
        for edge in joins.iter().flat_map(|join| join.uses(cx)).copied().collect::<Vec<_>>() {
            let from = edge.user().parent_block(cx).ok_or("a branch is in no block")?;
            edges.push((edge, vec![content.at(cx, from)?]));
        }
        let of_each_kind: FxHashMap<_, _> =
            edges.iter().map(|it| (it.0.user().kind_index(cx), it.0.user())).collect();
        pass_more(cx, edges)?;
        require(
            of_each_kind.values().all(|branch| branch.verify_constraints(cx).is_ok()),
            "a branch cannot pass its type",
        )?;
        markers.iter().for_each(|marker| marker.op.set_operands(cx, &[]));
        markers.iter().for_each(|marker| marker.op.erase(cx));
        if op.is_unused(cx) {
            op.erase(cx);
        }
        Ok(joins.len())
    }

    /// The loads and stores, in the order of the tree and of each block, and the markers.
    fn accesses(&self, cx: &Context, slot: MemorySlot) -> Match<(Vec<Access>, Vec<Marker>)> {
        let (mut accesses, mut markers) = (Vec::new(), Vec::new());
        let (mut pointers, mut seen) = (vec![slot.pointer], FxHashSet::default());
        while let Some(pointer) = pointers.pop() {
            for op in pointer.users(cx) {
                let hook = op.interface::<dyn PromotableAccess>(cx).ok_or("the pointer escapes")?;
                let kind =
                    hook.access(cx, MemorySlot { pointer, ..slot }).ok_or("it needs memory")?;
                let block =
                    op.parent_block(cx).filter(|it| it.parent_region(cx) == Some(self.region));
                match (kind, block) {
                    (SlotAccess::Marker, _) if seen.insert(op) => {
                        pointers.extend(op.results(cx));
                        markers.push(Marker { op, hook });
                    }
                    (SlotAccess::Marker, _) => {}
                    (_, Some(block)) if pointer == slot.pointer && seen.insert(op) => {
                        accesses.push(Access { op, hook, kind, block });
                    }
                    _ => return Err("it is reached from another region or pointer".into()),
                }
            }
        }
        let place = |it: &Access| (self.places.get(&it.block).copied(), it.block.index(cx));
        accesses.sort_by(|a, b| {
            place(a)
                .cmp(&place(b))
                .then_with(|| b.op.is_before(cx, a.op).cmp(&a.op.is_before(cx, b.op)))
        });
        Ok((accesses, markers))
    }

    /// The blocks that need an argument: those where different contents meet, and one may be read.
    fn joins(&self, cx: &Context, home: Block, accesses: &[Access]) -> Vec<Block> {
        let (mut writers, mut readers) = (vec![home], Vec::new());
        for in_block in accesses.chunk_by(|a, b| a.block == b.block) {
            if in_block[0].kind != SlotAccess::Store {
                readers.push(in_block[0].block);
            }
            if in_block.iter().any(|access| access.kind != SlotAccess::Load) {
                writers.push(in_block[0].block);
            }
        }
        let writes: FxHashSet<_> = writers.iter().copied().collect();
        let mut live = FxHashSet::default();
        while let Some(block) = readers.pop() {
            if block != home && self.tree.is_reachable(block) && live.insert(block) {
                readers.extend(block.predecessors(cx).filter(|from| !writes.contains(from)));
            }
        }
        let mut joins = Vec::new();
        while let Some(block) = writers.pop() {
            for &join in self.frontiers.get(&block).into_iter().flatten() {
                if live.remove(&join) {
                    joins.push(join);
                    writers.push(join);
                }
            }
        }
        joins
    }
}

/// What the slot holds.
struct Content<'f> {
    flow: &'f Flow,
    op: Operation,
    slot: MemorySlot,
    home: Block,
    /// Whether only the block of the allocation stores to it.
    is_set_at_home: bool,
    initial: Option<Value>,
    /// After the accesses of each block that have been replaced so far.
    at_end: FxHashMap<Block, Value>,
}

impl Content<'_> {
    fn at(&mut self, cx: &mut Context, mut block: Block) -> Match<Value> {
        let (tree, mut passed) = (&self.flow.tree, Vec::new());
        if self.is_set_at_home && tree.is_reachable(block) {
            block = self.home;
        }
        let value = loop {
            // Unreachable code may store what it loads later, so its stores count for nothing.
            match (self.at_end.get(&block), tree.immediate_dominator(block)) {
                (Some(&value), _) if tree.is_reachable(block) => break value,
                (_, Some(above)) if block != self.home => {
                    passed.push(std::mem::replace(&mut block, above));
                }
                _ => break self.initial(cx)?,
            }
        };
        self.at_end.extend(passed.into_iter().map(|block| (block, value)));
        Ok(value)
    }

    fn initial(&mut self, cx: &mut Context) -> Match<Value> {
        if let Some(known) = self.initial {
            return Ok(known);
        }
        let hook =
            self.op.interface::<dyn PromotableAllocation>(cx).ok_or("it is no allocation")?;
        let rw = &mut Rewriter::before(cx, self.op);
        rw.set_insertion_point(InsertionPoint::Start(self.home));
        Ok(*self.initial.insert(hook.initial_value(rw, self.slot)?))
    }
}
