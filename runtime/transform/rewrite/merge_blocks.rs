//! Merging blocks that do the same, and dropping arguments that always get one value.

use std::hash::{Hash, Hasher};

use opgen_core::{AsOperation, Block, Context, Definition, Operation, Region, Value, interface};
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::edges::{Edges, pass_more};
use super::{Match, require};

/// An op that must see where its operands come from, although its verifier does not ask for that. Blocks that differ
/// in those operands are not merged.
pub trait FixedOperands: AsOperation {
    /// Whether that holds for this op of its kind.
    fn has_fixed_operands(&self, _cx: &Context) -> bool {
        true
    }
}

interface!(FixedOperands for Operation {});

/// Where an operand comes from, in terms that two blocks can share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Argument(usize),
    /// The op's place in the block, and the result's in the op.
    Result(usize, usize),
    Outside,
}

/// A block that holds only known ops without regions, and whose values stay in it.
struct Candidate {
    block: Block,
    ops: Vec<Operation>,
    sources: Vec<Source>,
}

impl Candidate {
    fn of(cx: &Context, block: Block) -> Option<Self> {
        let stays = |value: &Value| value.users(cx).all(|it| it.parent_block(cx) == Some(block));
        let is_plain = |op: &Operation| {
            op.is_registered(cx) && op.regions(cx).is_empty() && op.results(cx).iter().all(stays)
        };
        let ops: Vec<_> = block.operations(cx).collect();
        if block.is_entry(cx) || !block.arguments(cx).iter().all(stays) || !ops.iter().all(is_plain)
        {
            return None;
        }
        let places: FxHashMap<_, _> = ops.iter().copied().zip(0..).collect();
        let source = |value: &Value| match value.definition(cx) {
            Definition::Argument(owner, index) if owner == block => Source::Argument(index),
            Definition::Result(op, index) if places.contains_key(&op) => {
                Source::Result(places[&op], index)
            }
            _ => Source::Outside,
        };
        let sources = ops.iter().flat_map(|op| op.operands(cx)).map(source).collect();
        Some(Self { block, ops, sources })
    }

    fn hash(&self, cx: &Context) -> u64 {
        let mut hasher = FxHasher::default();
        (&self.sources, self.block.successors(cx)).hash(&mut hasher);
        self.ops.iter().for_each(|op| op.shape_hash(cx).hash(&mut hasher));
        hasher.finish()
    }

    fn is_like(&self, cx: &Context, other: &Self) -> bool {
        self.sources == other.sources
            && self.ops.len() == other.ops.len()
            && self.block.successors(cx) == other.block.successors(cx)
            && self.block.argument_types(cx).eq(other.block.argument_types(cx))
            && self.ops.iter().zip(&other.ops).all(|(&a, &b)| a.has_shape_of(cx, b))
    }
}

pub(super) fn merge_equal_blocks(cx: &mut Context, region: Region) -> bool {
    let (mut pending, mut changed) = (region.blocks(cx).to_vec(), false);
    while !pending.is_empty() {
        let mut leaders = Vec::new();
        for cluster in clusters(cx, &pending) {
            if cx.transaction(|cx| merge(cx, &cluster)).is_ok() {
                leaders.push(cluster[0].block);
            }
        }
        changed |= !leaders.is_empty();
        // Only these have new successors, which may make them alike.
        let mut seen = FxHashSet::default();
        let before = leaders.iter().flat_map(|leader| leader.predecessors(cx));
        pending = before.filter(|&block| seen.insert(block)).collect();
    }
    changed
}

/// The groups of two or more blocks that differ only in the values that they take from outside.
fn clusters(cx: &Context, blocks: &[Block]) -> Vec<Vec<Candidate>> {
    let mut clusters = Vec::<Vec<Candidate>>::new();
    let mut by_hash = FxHashMap::<u64, Vec<usize>>::default();
    for candidate in blocks.iter().filter_map(|&block| Candidate::of(cx, block)) {
        let known = by_hash.entry(candidate.hash(cx)).or_default();
        match known.iter().find(|&&index| clusters[index][0].is_like(cx, &candidate)) {
            Some(&index) => clusters[index].push(candidate),
            None => {
                known.push(clusters.len());
                clusters.push(vec![candidate]);
            }
        }
    }
    clusters.retain(|cluster| cluster.len() > 1);
    clusters
}

/// Makes the first block stand for all. It gets an argument for each value in which they differ.
fn merge(cx: &mut Context, cluster: &[Candidate]) -> Match {
    let leader = &cluster[0];
    // An earlier merge may have given a terminator more operands.
    let operand_count = |it: &Candidate| it.ops.iter().map(|op| op.operands(cx).len()).sum();
    require(cluster.iter().all(|it| it.sources.len() == operand_count(it)), "it has changed")?;

    let mut columns = Vec::<(Vec<Value>, Value)>::new();
    let mut sources = leader.sources.iter();
    let mut changed = Vec::new();
    for (place, &op) in leader.ops.iter().enumerate() {
        for index in 0..op.operands(cx).len() {
            let column: Vec<_> =
                cluster.iter().map(|it| it.ops[place].operand(cx, index)).collect();
            let first = column[0];
            if sources.next() != Some(&Source::Outside) || column.iter().all(|&it| it == first) {
                continue;
            }
            let fixed = op.interface::<dyn FixedOperands>(cx);
            require(!fixed.is_some_and(|it| it.has_fixed_operands(cx)), "an operand is fixed")?;
            let known = columns.iter().find(|(other, _)| *other == column).map(|it| it.1);
            let argument = known.unwrap_or_else(|| {
                let argument = leader.block.add_argument(cx, first.ty(cx), first.location(cx));
                columns.push((column, argument));
                argument
            });
            op.set_operand(cx, index, argument);
            changed.push(op);
        }
    }
    let mut edges = Vec::new();
    for (member, candidate) in cluster.iter().enumerate() {
        let values: Vec<_> = columns.iter().map(|(column, _)| column[member]).collect();
        edges.extend(candidate.block.uses(cx).iter().map(|&edge| (edge, values.clone())));
    }
    pass_more(cx, edges)?;
    // An op may ask more of an operand than its type, such as that it is a constant.
    changed.iter().try_for_each(|op| op.verify(cx))?;
    let others: Vec<_> = cluster[1..].iter().map(|it| it.block).collect();
    for &other in &others {
        other.replace_all_uses_with(cx, leader.block);
    }
    Block::erase_all(cx, &others);
    Ok(())
}

pub(super) fn drop_redundant_arguments(cx: &mut Context, region: Region) -> bool {
    let (mut redundant, mut edges) = (Vec::new(), Edges::default());
    for block in region.reverse_post_order(cx) {
        if !edges.are_known(cx, block) {
            continue;
        }
        for (index, argument) in block.arguments(cx).to_vec().into_iter().enumerate() {
            let mut passed = block.uses(cx).iter().map(|&edge| edges.passed(cx, edge, index));
            if let Some(Some(value)) = passed.next()
                && passed.all(|other| other == Some(value))
                && value != argument
                && value.ty(cx) == argument.ty(cx)
            {
                argument.replace_all_uses_with(cx, value);
                redundant.push(argument);
            }
        }
    }
    Block::erase_arguments_and_operands(cx, &redundant);
    !redundant.is_empty()
}
