//! `--cse`

use opgen_core::interfaces::EffectKind;
use opgen_core::{Block, Context, DominatorTree, Location, Operation, Region, Result, Trait};
use rustc_hash::FxHashMap;

use crate::pass::{Analyses, Pass, PassDefinition, PassInfo, Statistic};
use crate::rewrite::isolated_children;

/// Replaces an op by an [equivalent](Operation::is_equivalent_to) one that dominates it, and erases dead ops.
///
/// The op must have no effects, or only read memory that nothing may write between the two, in one block.
#[derive(Debug, Default)]
pub struct Cse {
    replaced: Statistic,
    erased: Statistic,
}

impl PassDefinition for Cse {
    fn info(&self) -> PassInfo {
        PassInfo::new("cse", "Compute equal expressions once").named("CSE")
    }

    fn statistics(&self) -> Vec<(&'static str, &'static str, &Statistic)> {
        vec![
            ("num-cse'd", "Ops replaced by equivalent ones", &self.replaced),
            ("num-dce'd", "Dead ops erased", &self.erased),
        ]
    }
}

impl Pass for Cse {
    fn run(&self, cx: &mut Context, op: Operation, _: &mut Analyses) -> Result {
        let run = |cx: &mut Context, op: Operation, leaves_isolated| {
            let mut known = Known { leaves_isolated, ..Known::default() };
            op.regions(cx).to_vec().into_iter().for_each(|region| known.region(cx, region));
            self.replaced.add(known.replaced);
            self.erased.add(known.erased);
        };
        let children = isolated_children(cx, op);
        cx.for_each_isolated(&children, |cx, child| run(cx, child, None));
        run(cx, op, Some(op));
        Ok(())
    }
}

/// An op that later ones can reuse.
struct Entry {
    op: Operation,
    hash: u64,
    /// The entry before this with the same hash.
    shadows: Option<usize>,
    /// For an op that reads memory, the run of ops without a write that it is in.
    epoch: Option<usize>,
}

/// The ops that dominate the one in hand, as a stack.
#[derive(Default)]
struct Known {
    entries: Vec<Entry>,
    latest: FxHashMap<u64, usize>,
    /// The entries below this are outside an isolated op.
    floor: usize,
    epochs: usize,
    /// An op whose isolated children are done already.
    leaves_isolated: Option<Operation>,
    replaced: usize,
    erased: usize,
}

impl Known {
    fn region(&mut self, cx: &mut Context, region: Region) {
        let outside = self.entries.len();
        if let Some(block) = region.single_block(cx) {
            self.block(cx, block);
        } else {
            let tree = DominatorTree::of(cx, region);
            let mut open = Vec::new();
            for &block in tree.preorder() {
                let dominator = tree.immediate_dominator(block);
                while let Some((_, size)) = open.pop_if(|(it, _)| Some(*it) != dominator) {
                    self.truncate(size);
                }
                open.push((block, self.entries.len()));
                self.block(cx, block);
            }
        }
        self.truncate(outside);
    }

    fn truncate(&mut self, size: usize) {
        for Entry { hash, shadows, .. } in self.entries.drain(size..).rev() {
            match shadows {
                Some(earlier) => self.latest.insert(hash, earlier),
                None => self.latest.remove(&hash),
            };
        }
    }

    fn block(&mut self, cx: &mut Context, block: Block) {
        let (mut next, mut epoch) = (block.first_op(cx), None);
        while let Some(op) = next {
            next = op.next(cx);
            self.regions_of(cx, op);
            if op.is_trivially_dead(cx) {
                op.erase(cx);
                self.erased += 1;
                continue;
            }
            let mut reads = false;
            let only_reads = op.all_effects(cx, |_, effect| {
                reads = true;
                effect.kind == EffectKind::Read
            });
            if only_reads && is_expression(cx, op) {
                if reads && epoch.is_none() {
                    self.epochs += 1;
                    epoch = Some(self.epochs);
                }
                self.reuse_or_add(cx, op, epoch.filter(|_| reads));
            } else if !only_reads && epoch.is_some() {
                epoch = epoch.filter(|_| op.all_effects(cx, |_, it| it.kind != EffectKind::Write));
            }
        }
    }

    fn regions_of(&mut self, cx: &mut Context, op: Operation) {
        let is_done = || {
            op.has_trait(cx, Trait::IsolatedFromAbove) && op.parent_op(cx) == self.leaves_isolated
        };
        if op.regions(cx).is_empty() || is_done() {
            return;
        }
        let floor = self.floor;
        // In another table, equal references may name other symbols.
        if op.might_have_trait(cx, Trait::IsolatedFromAbove) || op.has_trait(cx, Trait::SymbolTable)
        {
            self.floor = self.entries.len();
        }
        op.regions(cx).to_vec().into_iter().for_each(|region| self.region(cx, region));
        self.floor = floor;
    }

    fn reuse_or_add(&mut self, cx: &mut Context, op: Operation, epoch: Option<usize>) {
        // With the epoch in the hash, reads that are out of date do not lengthen the search.
        let hash = op.equivalence_hash(cx).wrapping_add(epoch.unwrap_or(0) as u64);
        let shadows = self.latest.get(&hash).copied();
        let earlier = std::iter::successors(shadows, |&index| self.entries[index].shadows);
        let mut visible =
            earlier.take_while(|&index| index >= self.floor).map(|it| &self.entries[it]);
        match visible.find(|entry| entry.epoch == epoch && entry.op.is_equivalent_to(cx, op)) {
            Some(&Entry { op: first, .. }) => {
                if first.location(cx) == Location::UNKNOWN {
                    first.set_location(cx, op.location(cx));
                }
                op.replace_with_op(cx, first);
                self.replaced += 1;
            }
            None => {
                self.latest.insert(hash, self.entries.len());
                self.entries.push(Entry { op, hash, shadows, epoch });
            }
        }
    }
}

fn is_expression(cx: &Context, op: Operation) -> bool {
    let is_simple = |region: &Region| region.is_empty(cx) || region.single_block(cx).is_some();
    !op.results(cx).is_empty()
        && !op.has_trait(cx, Trait::Terminator)
        && op.regions(cx).iter().all(is_simple)
}
