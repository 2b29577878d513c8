//! Which blocks and values dominate which.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Block, Context, Definition, Operation, Region, Trait, Value};

/// Answers questions of dominance. It builds the dominator tree of a region when first asked about it.
///
/// It borrows the context. A [`DominatorTree`] can be kept across changes.
#[derive(Clone, Debug)]
pub struct Dominance<'cx> {
    cx: &'cx Context,
    /// For each block of a region, its subtree's range in a preorder of the tree. It is empty if unreachable.
    trees: FxHashMap<Region, Arc<[Range<usize>]>>,
}

impl<'cx> Dominance<'cx> {
    /// An analysis of the IR as it is now.
    pub fn new(cx: &'cx Context) -> Self {
        Self { cx, trees: FxHashMap::default() }
    }

    /// Whether some path leads to `block` from the entry of its region.
    pub fn is_reachable(&mut self, block: Block) -> bool {
        block.is_entry(self.cx) || self.subtree(block).is_some_and(|subtree| !subtree.is_empty())
    }

    /// Whether every path to `block` passes through `dominator`. A block dominates itself and all that is nested in it.
    pub fn dominates(&mut self, dominator: Block, mut block: Block) -> bool {
        let cx = self.cx;
        let region = dominator.parent_region(cx);
        while block.parent_region(cx) != region {
            let Some(outer) = block.parent_op(cx).and_then(|op| op.parent_block(cx)) else {
                return false;
            };
            block = outer;
        }
        dominator == block
            || (self.subtree(dominator).zip(self.subtree(block)))
                .is_some_and(|(outer, inner)| inner.is_empty() || outer.contains(&inner.start))
    }

    /// Whether the definition of `value` comes before `op` on every path, or both are in a graph region. To use it, `op`
    /// must also be in no [isolated](Trait::IsolatedFromAbove) operation that `value` is outside of.
    pub fn is_available(&mut self, value: Value, op: Operation) -> bool {
        let cx = self.cx;
        let Some(block) = op.parent_block(cx) else { return false };
        let definition = match value.definition(cx) {
            Definition::Result(definition, _) => definition,
            Definition::Argument(home, _) => return home == block || self.dominates(home, block),
        };
        let Some(home) = definition.parent_block(cx) else { return false };
        let peer = if home == block {
            Some(op)
        } else {
            home.parent_region(cx).and_then(|home| home.ancestor_of(cx, op))
        };
        match peer.filter(|peer| peer.parent_block(cx) == Some(home)) {
            Some(peer) => definition.is_before(cx, peer) || is_graph(cx, home),
            None => self.dominates(home, block),
        }
    }

    /// Whether `value` is defined before `op` on every path, and inside the closest isolated operation around it.
    pub(crate) fn is_plainly_available(&mut self, value: Value, op: Operation) -> bool {
        let (cx, mut peer) = (self.cx, op);
        let (definition, home) = match value.definition(cx) {
            Definition::Result(definition, _) => (Some(definition), definition.parent_block(cx)),
            Definition::Argument(home, _) => (None, Some(home)),
        };
        let Some(home) = home else { return false };
        while let Some(block) = peer.parent_block(cx) {
            if block == home {
                return definition.is_none_or(|definition| definition.is_before(cx, peer));
            }
            let Some(region) = block.parent_region(cx) else { break };
            if Some(region) == home.parent_region(cx) {
                return home.is_entry(cx) || self.dominates(home, block);
            }
            match region.parent_op(cx) {
                Some(outer) if !outer.has_trait(cx, Trait::IsolatedFromAbove) => peer = outer,
                _ => break,
            }
        }
        false
    }

    /// Builds the tree of `region` now, so that clones share it.
    pub(crate) fn prepare(&mut self, region: Region) {
        if let [_, second, ..] = *region.blocks(self.cx) {
            self.subtree(second);
        }
    }

    fn subtree(&mut self, block: Block) -> Option<Range<usize>> {
        let cx = self.cx;
        let region = block.parent_region(cx)?;
        Some(
            self.trees.entry(region).or_insert_with(|| subtrees(cx, region).into())
                [block.index(cx)?]
            .clone(),
        )
    }
}

fn is_graph(cx: &Context, block: Block) -> bool {
    block.parent_region(cx).is_some_and(|region| !region.has_dominance(cx))
}

impl Region {
    /// Whether a value must be defined before it is used. It need not be in the only block of a
    /// [graph](Self::is_graph), or of an unregistered operation.
    pub fn has_dominance(self, cx: &Context) -> bool {
        self.single_block(cx).is_none()
            || self.parent_op(cx).is_none_or(|op| op.is_registered(cx) && !self.is_graph(cx))
    }
}

/// Which of one region's blocks dominate which. It holds for as long as the blocks and the edges between them do.
#[derive(Clone, Debug, Default)]
pub struct DominatorTree {
    preorder: Vec<Block>,
    /// Each reachable block's subtree in `preorder`, and its immediate dominator.
    nodes: FxHashMap<Block, (Range<usize>, Option<Block>)>,
}

impl DominatorTree {
    /// The tree of `region` as it is now.
    pub fn of(cx: &Context, region: Region) -> Self {
        if region.is_empty(cx) {
            return Self::default();
        }
        let all = region.blocks(cx).iter().copied().zip(subtrees(cx, region));
        let mut reachable: Vec<_> = all.filter(|(_, subtree)| !subtree.is_empty()).collect();
        reachable.sort_unstable_by_key(|(_, subtree)| subtree.start);
        let (mut tree, mut path) = (Self::default(), Vec::<(Block, usize)>::new());
        for (block, subtree) in reachable {
            while path.pop_if(|(_, end)| *end <= subtree.start).is_some() {}
            let parent = path.last().map(|&(parent, _)| parent);
            path.push((block, subtree.end));
            tree.preorder.push(block);
            tree.nodes.insert(block, (subtree, parent));
        }
        tree
    }

    /// The blocks that can be reached from the entry. Each is followed by all that it dominates.
    pub fn preorder(&self) -> &[Block] {
        &self.preorder
    }

    /// Whether some path leads to `block` from the entry.
    pub fn is_reachable(&self, block: Block) -> bool {
        self.nodes.contains_key(&block)
    }

    /// The closest other block that dominates `block`. The entry and unreachable blocks have none.
    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        self.nodes.get(&block)?.1
    }

    /// Whether every path to `block` passes through `dominator`, as it does if there is no path.
    pub fn dominates(&self, dominator: Block, block: Block) -> bool {
        self.nodes.get(&block).is_none_or(|(inner, _)| {
            self.nodes.get(&dominator).is_some_and(|(outer, _)| outer.contains(&inner.start))
        })
    }
}

fn subtrees(cx: &Context, region: Region) -> Vec<Range<usize>> {
    let search = DepthFirst::of(cx, region);
    let dominators = search.immediate_dominators();
    // A dominator is visited before the blocks that it dominates, so one pass each way lays out the tree.
    let mut sizes = vec![1; dominators.len()];
    for node in (1..dominators.len()).rev() {
        sizes[dominators[node]] += sizes[node];
    }
    let mut next_free = vec![1; dominators.len()];
    let mut subtrees = vec![0..0; region.blocks(cx).len()];
    subtrees[0] = 0..sizes[0];
    for node in 1..dominators.len() {
        let start = next_free[dominators[node]];
        next_free[dominators[node]] += sizes[node];
        next_free[node] = start + 1;
        subtrees[search.blocks[node]] = start..start + sizes[node];
    }
    subtrees
}

/// A depth-first search from a region's entry. Its nodes are the reachable blocks, numbered as they are visited.
struct DepthFirst {
    blocks: Vec<usize>,
    parents: Vec<usize>,
    predecessors: Vec<SmallVec<[usize; 2]>>,
}

impl DepthFirst {
    fn of(cx: &Context, region: Region) -> Self {
        let blocks = region.blocks(cx);
        let mut search = Self {
            blocks: Vec::with_capacity(blocks.len()),
            parents: Vec::with_capacity(blocks.len()),
            predecessors: Vec::with_capacity(blocks.len()),
        };
        let mut nodes = vec![None; blocks.len()];
        let mut edges = vec![(0, 0)];
        while let Some((from, block)) = edges.pop() {
            let node = *nodes[block].get_or_insert_with(|| {
                let node = search.blocks.len();
                search.blocks.push(block);
                search.parents.push(from);
                search.predecessors.push(SmallVec::new());
                let inside = blocks[block]
                    .successors(cx)
                    .iter()
                    .filter(|to| to.parent_region(cx) == Some(region));
                edges.extend(inside.filter_map(|to| Some((node, to.index(cx)?))));
                node
            });
            search.predecessors[node].push(from);
        }
        search
    }

    /// Lengauer and Tarjan's algorithm, which stays fast on the long chains where the iterative one is quadratic.
    fn immediate_dominators(&self) -> Vec<usize> {
        let count = self.blocks.len();
        let mut forest = Forest {
            ancestors: vec![None; count],
            best: (0..count).collect(),
            semi: (0..count).collect(),
        };
        let mut waiting = vec![SmallVec::<[usize; 2]>::new(); count];
        let mut dominators = vec![0; count];
        for node in (1..count).rev() {
            for &predecessor in &self.predecessors[node] {
                let best = forest.lowest_on_path(predecessor);
                forest.semi[node] = forest.semi[node].min(forest.semi[best]);
            }
            waiting[forest.semi[node]].push(node);
            let parent = self.parents[node];
            forest.ancestors[node] = Some(parent);
            for other in std::mem::take(&mut waiting[parent]) {
                let best = forest.lowest_on_path(other);
                dominators[other] =
                    if forest.semi[best] < forest.semi[other] { best } else { parent };
            }
        }
        for node in 1..count {
            if dominators[node] != forest.semi[node] {
                dominators[node] = dominators[dominators[node]];
            }
        }
        dominators
    }
}

struct Forest {
    ancestors: Vec<Option<usize>>,
    /// The node with the lowest semidominator on the compressed path above each node.
    best: Vec<usize>,
    semi: Vec<usize>,
}

impl Forest {
    /// The node with the lowest semidominator between `node` and its root, which is left out.
    fn lowest_on_path(&mut self, node: usize) -> usize {
        let mut path = SmallVec::<[_; 8]>::new();
        let mut below = node;
        while let Some(above) =
            self.ancestors[below].filter(|&above| self.ancestors[above].is_some())
        {
            path.push((below, above));
            below = above;
        }
        for (below, above) in path.into_iter().rev() {
            if self.semi[self.best[above]] < self.semi[self.best[below]] {
                self.best[below] = self.best[above];
            }
            self.ancestors[below] = self.ancestors[above];
        }
        self.best[node]
    }
}
