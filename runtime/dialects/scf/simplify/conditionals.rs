//! `if`.

use std::iter::successors;

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;
use crate::dialects::arith::{SelectOp, XOrIOp};
use crate::rewrite::require;
use crate::{Definition, Use};

fn branches(cx: &Context, op: IfOp) -> [Region; 2] {
    [op.then_region(cx), op.else_region(cx)]
}

/// What `condition` is the negation of.
fn negated(cx: &Context, condition: Value) -> Option<Value> {
    let xor: XOrIOp = condition.defined_by(cx)?;
    (xor.rhs(cx).constant_int(cx) == Some(1)).then(|| xor.lhs(cx))
}

/// The uses of `value` anywhere in `region`. It searches the uses or the region, whichever are fewer.
pub(super) fn uses_in(cx: &Context, value: Value, region: Region) -> Vec<(Operation, usize)> {
    let uses = value.uses(cx);
    if region.walk(cx).nth(uses.len()).is_some() {
        let inside = uses.iter().filter(|it| region.ancestor_of(cx, it.user()).is_some());
        return inside.map(|&it: &Use| (it.user(), it.index())).collect();
    }
    let places =
        region.walk(cx).flat_map(|op| (0..op.operands(cx).len()).map(move |index| (op, index)));
    places.filter(|&(op, index)| op.operand(cx, index) == value).collect()
}

pub(super) fn replace_in(cx: &mut Context, region: Region, old: Value, new: Value) {
    uses_in(cx, old, region).into_iter().for_each(|(user, index)| user.set_operand(cx, index, new));
}

pub(super) fn take_known_branch(op: IfOp, rw: &mut Rewriter<'_>) -> Match {
    let bit = op.condition(rw).constant_int(rw).ok_or("the condition is not known")?;
    replace_by_region(rw, *op, branches(rw, op)[usize::from(bit == 0)], &[])
}

pub(super) fn swap_negated_branches(op: IfOp, rw: &mut Rewriter<'_>) -> Match {
    let condition = negated(rw, op.condition(rw)).ok_or("the condition is no negation")?;
    let [then, otherwise] = branches(rw, op);
    let blocks = then.single_block(rw).zip(otherwise.single_block(rw));
    let (first, second) = blocks.ok_or("there is no else")?;
    otherwise.append_block(rw, first);
    then.append_block(rw, second);
    op.set_condition(rw, condition);
    Ok(())
}

/// The branches of `op` for when `condition` holds and for when it does not, if its own is the same or the opposite.
fn branches_on(cx: &Context, op: IfOp, condition: Value) -> Option<[Region; 2]> {
    let ([then, otherwise], own) = (branches(cx, op), op.condition(cx));
    let is_opposite = negated(cx, own) == Some(condition) || negated(cx, condition) == Some(own);
    (own == condition).then_some([then, otherwise]).or(is_opposite.then_some([otherwise, then]))
}

/// Makes one op of a run of neighbours whose conditions are the same or opposite. It takes the whole run at once, since
/// each step would copy all results so far.
pub(super) fn combine_with_next(op: IfOp, rw: &mut Rewriter<'_>) -> Match {
    let condition = op.condition(rw);
    let related = |other: Option<Operation>| {
        let other = other?.cast::<IfOp>(rw)?;
        Some((other, branches_on(rw, other, condition)?))
    };
    require(related(op.previous(rw)).is_none(), "the run starts earlier")?;
    let run: Vec<_> = successors(related(Some(*op)), |(last, _)| related(last.next(rw))).collect();
    require(run.len() > 1, "no related 'if' follows")?;
    require(!shares_a_symbol(rw, &run), "an affine op may need a result to stay outside")?;

    let types: Vec<_> = run.iter().flat_map(|(one, _)| one.result_types(rw)).collect();
    let combined = IfOp::build_with_types(rw, &types, condition)?;
    for (side, region) in branches(rw, combined).into_iter().enumerate() {
        let parts = run.iter().map(|&(one, regions)| (one, regions[side]));
        let parts: Vec<_> = parts.filter(|(_, part)| !part.is_empty(rw)).collect();
        if parts.is_empty() {
            continue;
        }
        let end = InsertionPoint::End(region.add_block(rw));
        // On this side, the results of the earlier ops are what they yield here.
        let (mut known, mut values) = (FxHashMap::default(), Vec::new());
        for (one, part) in parts {
            if !known.is_empty() {
                substitute(rw, part, &known);
            }
            let given = splice_body(rw, part, end, &[])?;
            known.extend(one.results(rw).iter().copied().zip(given.iter().copied()));
            values.extend(given);
        }
        YieldOp::build(&mut rw.nested(end), &values)?;
    }
    let mut results = (*combined).results(rw).to_vec().into_iter();
    for (one, _) in run {
        combined.inherit_discardable_attributes(rw, one);
        let count = one.results(rw).len();
        rw.replace(one, results.by_ref().take(count))?;
    }
    Ok(())
}

/// Whether one of `run` has an affine op, and uses a result of another. What an `if` computes inside is no symbol.
fn shares_a_symbol(cx: &Context, run: &[(IfOp, [Region; 2])]) -> bool {
    let mut earlier = FxHashSet::default();
    run.iter().any(|&(one, _)| {
        let uses_earlier = |op: Operation| op.operands(cx).iter().any(|it| earlier.contains(it));
        let shares = !earlier.is_empty()
            && needs_symbols(cx, one.walk(cx))
            && one.walk(cx).any(uses_earlier);
        earlier.extend(one.results(cx).iter().copied());
        shares
    })
}

fn substitute(cx: &mut Context, region: Region, replacements: &FxHashMap<Value, Value>) {
    for op in Vec::from_iter(region.walk(cx)) {
        for index in 0..op.operands(cx).len() {
            if let Some(&new) = replacements.get(&op.operand(cx, index)) {
                op.set_operand(cx, index, new);
            }
        }
    }
}

/// Makes one op of an `if` and the `if` that is all it holds.
pub(super) fn combine_with_nested(op: IfOp, rw: &mut Rewriter<'_>) -> Match {
    let [then, otherwise] = branches(rw, op);
    let first = then.operations(rw).next().filter(|first| first.next(rw) == then.last_op(rw));
    let inner =
        first.and_then(|first| first.cast::<IfOp>(rw)).ok_or("it holds more than an 'if'")?;
    let [inner_then, inner_else] = branches(rw, inner);
    require(does_nothing(rw, otherwise) && does_nothing(rw, inner_else), "an else does something")?;

    // Each result is either the inner op's, with the same value in both elses, or the outer condition's choice alone.
    let (mut values, fallbacks) = (yielded(rw, then), yielded(rw, otherwise));
    let (inner_values, inner_fallbacks) = (yielded(rw, inner_then), yielded(rw, inner_else));
    let mut selected = Vec::new();
    for (position, value) in values.iter_mut().enumerate() {
        match value.definition(rw) {
            Definition::Result(owner, index) if owner == *inner => {
                require(inner_fallbacks[index] == fallbacks[position], "the elses differ")?;
                *value = inner_values[index];
            }
            _ => selected.push(position),
        }
    }

    // Where the outer condition is false the inner may be poison, which an `and` would pass on.
    let (outer, never) = (op.condition(rw), boolean(rw, false)?);
    let both = SelectOp::build(rw, outer, inner.condition(rw), never)?.result(rw);
    for position in selected {
        let choice = SelectOp::build(rw, outer, values[position], fallbacks[position])?.result(rw);
        op.result(rw, position).replace_all_uses_with(rw, choice);
    }
    splice_body(rw, inner_then, InsertionPoint::Before(*inner), &[])?;
    set_yielded(rw, then, &values);
    op.set_condition(rw, both);
    op.inherit_discardable_attributes(rw, inner);
    rw.erase(inner)
}

pub(super) fn condition_in_branches(op: IfOp, rw: &mut Rewriter<'_>) -> Match {
    let condition = op.condition(rw);
    require(!condition.has_one_use(rw), "nothing else uses the condition")?;
    require(condition.constant(rw).is_none(), "it is a constant already")?;
    for (region, truth) in branches(rw, op).into_iter().zip([true, false]) {
        let uses = uses_in(rw, condition, region);
        if !uses.is_empty() {
            let known = boolean(rw, truth)?;
            uses.into_iter().for_each(|(user, index)| user.set_operand(rw, index, known));
        }
    }
    Ok(())
}

/// Each result that is used, and what the two branches give for it.
fn choices(cx: &Context, op: IfOp) -> Vec<(Value, Value, Value)> {
    let [yes, no] = branches(cx, op).map(|region| yielded(cx, region));
    let all = op.results(cx).iter().zip(yes).zip(no).map(|((&result, yes), no)| (result, yes, no));
    all.filter(|(result, ..)| !result.is_unused(cx)).collect()
}

/// A choice between two values that exist before the op needs no branch.
pub(super) fn yields_to_selects(op: IfOp, rw: &mut Rewriter<'_>) -> Match {
    let [then, otherwise] = branches(rw, op);
    for (result, yes, no) in choices(rw, op) {
        if is_outside(rw, yes, then) && is_outside(rw, no, otherwise) {
            let choice = match yes == no {
                true => yes,
                false => SelectOp::build(rw, op.condition(rw), yes, no)?.result(rw),
            };
            result.replace_all_uses_with(rw, choice);
        }
    }
    Ok(())
}
