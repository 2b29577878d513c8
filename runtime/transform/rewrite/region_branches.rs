//! Patterns for any op that says how values pass through its regions, such as a loop or a conditional.
//!
//! An *input* is a result of the op, or an argument of one of its regions, that receives operands along some edges.

use std::collections::hash_map::Entry;

use opgen_core::interfaces::{BranchPoint, RegionBranchOpInterface};
use opgen_core::{Context, InterfaceRef, Operation, Region, Type, Use, Value};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Match, Rewriter, require};

type Branch = InterfaceRef<dyn RegionBranchOpInterface>;

/// An operand, by its op and its index.
type Place = (Operation, usize);

/// Each input, with the operands that it receives, in the order of the edges.
struct Flows(Vec<(Value, SmallVec<[Place; 2]>)>);

impl Flows {
    fn of(cx: &Context, branch: &Branch) -> Match<Self> {
        let op = branch.as_operation();
        let entries = op.regions(cx).iter().filter_map(|region| region.entry_block(cx));
        let most = op.results(cx).len() + entries.map(|it| it.arguments(cx).len()).sum::<usize>();
        require(most > 0, "it has no inputs")?;
        let points = branch.branch_points(cx);
        let blocks = op.regions(cx).iter().flat_map(|region| region.blocks(cx));
        let exits = blocks.filter(|block| block.successors(cx).is_empty()).count();
        require(exits + 1 == points.len(), "a terminator does not say what it passes")?;

        let mut flows = Vec::with_capacity(most);
        let mut positions = FxHashMap::with_capacity_and_hasher(most, FxBuildHasher);
        for point in points {
            let user = match point {
                BranchPoint::Parent => op,
                BranchPoint::Terminator(terminator) => terminator,
            };
            for successor in branch.successor_regions(cx, point) {
                let indices = user.operand_range(cx, branch.edge_operands(cx, point, successor));
                let indices = indices.ok_or("an edge has other values than operands")?;
                for (&input, index) in branch.successor_inputs(cx, successor).iter().zip(indices) {
                    let position = *positions.entry(input).or_insert_with(|| {
                        flows.push((input, SmallVec::new()));
                        flows.len() - 1
                    });
                    flows[position].1.push((user, index));
                }
            }
        }
        Ok(Self(flows))
    }

    /// The inputs that receive each operand.
    fn receivers<K: Eq + std::hash::Hash>(
        &self,
        key: impl Fn(Place) -> K,
    ) -> FxHashMap<K, SmallVec<[usize; 2]>> {
        let mut receivers = FxHashMap::<_, SmallVec<_>>::default();
        for (position, (_, places)) in self.0.iter().enumerate() {
            places
                .iter()
                .for_each(|&place| receivers.entry(key(place)).or_default().push(position));
        }
        receivers
    }
}

fn value_at(cx: &Context, (user, index): Place) -> Value {
    user.operand(cx, index)
}

/// Where only one value, from outside the op, ever reaches an input, uses that value in its place.
pub fn forward_sole_values(branch: Branch, rw: &mut Rewriter<'_>) -> Match {
    let (op, flows) = (branch.as_operation(), Flows::of(rw, &branch)?);
    let inputs: FxHashSet<_> = flows.0.iter().map(|&(input, _)| input).collect();
    let receivers = flows.receivers(|place| value_at(rw, place));
    // An input that nothing has reached yet has no entry, and one that several values reach has `None`.
    let mut sources = FxHashMap::<Value, Option<Value>>::default();
    let origins = receivers.keys().filter(|value| !inputs.contains(value));
    let mut pending: Vec<_> = origins.map(|&value| (value, Some(value))).collect();
    while let Some((value, source)) = pending.pop() {
        for &position in receivers.get(&value).into_iter().flatten() {
            let input = flows.0[position].0;
            let known = sources.get(&input).copied();
            let joined = source.filter(|_| known.is_none_or(|known| known == source));
            if sources.insert(input, joined) != Some(joined) {
                pending.push((input, joined));
            }
        }
    }
    let is_isolated = op.might_have_trait(rw, opgen_core::Trait::IsolatedFromAbove);
    for (input, _) in flows.0 {
        let Some(&Some(source)) = sources.get(&input) else { continue };
        // What an edge passes is visible there, so it is outside unless one of the op's own regions has it.
        let is_outside = source.parent_region(rw).is_some_and(|it| it.parent_op(rw) != Some(op));
        let is_visible = is_outside && (!is_isolated || input.defining_op(rw).is_some());
        if is_visible && source.ty(rw) == input.ty(rw) {
            input.replace_all_uses_with(rw, source);
        }
    }
    Ok(())
}

/// Where two results, or two arguments of a region, receive the same values along every edge, uses only the first.
pub fn merge_equal_inputs(branch: Branch, rw: &mut Rewriter<'_>) -> Match {
    let mut firsts = FxHashMap::default();
    for (input, places) in Flows::of(rw, &branch)?.0 {
        let received: Vec<_> = places.iter().map(|&place| (place.0, value_at(rw, place))).collect();
        match firsts.entry((input.parent_block(rw), input.ty(rw), received)) {
            Entry::Occupied(first) => input.replace_all_uses_with(rw, *first.get()),
            Entry::Vacant(none) => _ = none.insert(input),
        }
    }
    Ok(())
}

/// Drops the inputs that nothing uses but other such inputs, and their operands. Inputs that share an operand go
/// together or not at all.
///
/// The op must stay valid with fewer of them, so it may have no attribute that describes each.
pub fn drop_unused_inputs(branch: Branch, rw: &mut Rewriter<'_>) -> Match {
    let (op, flows) = (branch.as_operation(), Flows::of(rw, &branch)?);
    let ends_block = |user: Operation| user.parent_op(rw) == Some(op) && user.next(rw).is_none();
    require(flows.0.iter().any(|(input, _)| input.users(rw).all(ends_block)), "all are used")?;
    let mut receivers = flows.receivers(|place| place);
    let is_passed = |it: &Use| receivers.contains_key(&(it.user(), it.index()));
    let mut is_dead: Vec<_> =
        flows.0.iter().map(|(input, _)| input.uses(rw).iter().all(is_passed)).collect();
    let positions: FxHashMap<_, _> = flows.0.iter().map(|&(input, _)| input).zip(0..).collect();
    let mut live: Vec<_> = (0..is_dead.len()).filter(|&position| !is_dead[position]).collect();
    while let Some(position) = live.pop() {
        for &place in &flows.0[position].1 {
            let tied = receivers.remove(&place).into_iter().flatten();
            let needed = tied.chain(positions.get(&value_at(rw, place)).copied());
            live.extend(needed.filter(|&other| std::mem::take(&mut is_dead[other])));
        }
    }
    require(is_dead.contains(&true), "all are needed")?;

    // Only the operands of dead inputs still have receivers.
    let dead =
        || flows.0.iter().zip(&is_dead).filter(|&(_, &is_dead)| is_dead).map(|(flow, _)| flow);
    let mut seen = FxHashSet::default();
    for &(user, _) in dead().flat_map(|(_, places)| places).filter(|place| seen.insert(place.0)) {
        user.retain_operands(rw, |index| !receivers.contains_key(&(user, index)));
    }
    let dead: FxHashSet<_> = dead().map(|&(input, _)| input).collect();
    for entry in Vec::from_iter(op.regions(rw).iter().filter_map(|region| region.entry_block(rw))) {
        let arguments = entry.arguments(rw).to_vec();
        if arguments.iter().any(|argument| dead.contains(argument)) {
            entry.retain_arguments(rw, |index| !dead.contains(&arguments[index]));
        }
    }
    let kept: Vec<_> = op.results(rw).iter().copied().filter(|it| !dead.contains(it)).collect();
    if kept.len() == op.results(rw).len() {
        return Ok(());
    }
    let types: Vec<_> = kept.iter().map(|result| result.ty(rw)).collect();
    let new = with_result_types(rw, op, &types);
    for (index, result) in kept.into_iter().enumerate() {
        let replacement = new.result(rw, index);
        result.replace_all_uses_with(rw, replacement);
    }
    rw.erase(op)
}

/// Creates an op like `op` but for the types of its results, and moves the blocks of `op` into it.
///
/// `op` is left with empty regions, for the caller to replace.
pub fn with_result_types(
    rw: &mut Rewriter<'_>,
    op: impl Into<Operation>,
    types: &[Type],
) -> Operation {
    let op = op.into();
    let mut state = opgen_core::OperationState::like(rw, op);
    state.add_operands(op.operands(rw).iter().copied()).add_results(types.iter().copied());
    for _ in 0..op.regions(rw).len() {
        state.add_region(Region::new(rw));
    }
    let new = rw.create(state);
    for index in 0..op.regions(rw).len() {
        let (from, to) = (op.region(rw, index), new.region(rw, index));
        from.move_blocks_into(rw, to);
    }
    new
}
