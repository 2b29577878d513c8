//! `forall`.

use super::*;
use crate::arithmetic::{BigInt, Bits};
use crate::dialects::scf::{InParallelOp, ParallelCombiningOpInterface, terminator, types_of};
use crate::indices::Mixed;
use crate::interfaces::LoopLikeOpInterface;
use crate::rewrite::{require, with_result_types};
use crate::types::ShapedType;

/// The lower bound, the upper bound and the step of each dimension.
fn dimensions(cx: &Context, op: ForallOp) -> Vec<[Mixed; 3]> {
    let lists = op.lists(cx).map(|(numbers, values)| Mixed::join(numbers, values));
    (0..op.rank(cx)).map(|index| lists.each_ref().map(|list| list[index])).collect()
}

fn set_dimensions(cx: &mut Context, op: ForallOp, dimensions: &[[Mixed; 3]]) {
    let list = |which: usize| Mixed::split(&Vec::from_iter(dimensions.iter().map(|it| it[which])));
    let [lower, upper, step] = [0, 1, 2].map(list);
    op.set_static_lower_bound(cx, &lower.0);
    op.set_static_upper_bound(cx, &upper.0);
    op.set_static_step(cx, &step.0);
    op.set_dynamic_lower_bound(cx, &lower.1);
    op.set_dynamic_upper_bound(cx, &upper.1);
    op.set_dynamic_step(cx, &step.1);
}

fn trips(cx: &Context, op: ForallOp, [lower, upper, step]: [Mixed; 3]) -> Option<Trips> {
    let width = index_width::at(cx, *op);
    let number =
        |entry: Mixed| Some(Bits::new(64, entry.constant(cx)?.into()).sext(width).signed());
    let span = if lower == upper { BigInt::ZERO } else { number(upper)? - number(lower)? };
    Trips::over(span, number(step))
}

/// The ops that write the shared outputs, if all are known to.
fn writers(cx: &Context, op: ForallOp) -> Match<Vec<Operation>> {
    let end: InParallelOp = terminator(cx, op.region(cx)).ok_or("there is no terminator")?;
    let writers: Vec<_> = end.region(cx).operations(cx).collect();
    require(writers.iter().all(|it| it.is_registered(cx)), "an unknown op writes the outputs")?;
    Ok(writers)
}

pub(super) fn constants_into_lists(op: ForallOp, rw: &mut Rewriter<'_>) -> Match {
    let settle = |entry: Mixed| {
        entry.constant(rw).filter(|&it| it != ShapedType::DYNAMIC).map_or(entry, Mixed::Static)
    };
    let old = dimensions(rw, op);
    let new: Vec<_> = old.iter().map(|entries| entries.map(settle)).collect();
    require(new != old, "no operand is a constant")?;
    set_dimensions(rw, op, &new);
    Ok(())
}

/// An output that no thread writes, or whose result nothing uses, is only an input.
pub(super) fn drop_unchanged_outputs(op: ForallOp, rw: &mut Rewriter<'_>) -> Match {
    let (outputs, results) = (op.outputs(rw).to_vec(), op.results(rw).to_vec());
    let (shared, writers) = (op.carried_arguments(rw).to_vec(), writers(rw, op)?);
    let destinations = |cx: &Context, writer: Operation| {
        let combining = writer.interface::<dyn ParallelCombiningOpInterface>(cx);
        combining.map_or_else(Vec::new, |it| it.updated_destinations(cx).to_vec())
    };
    let is_wanted = |cx: &Context, argument: &Value| {
        shared.iter().zip(&results).any(|(it, result)| it == argument && !result.is_unused(cx))
    };
    let mut written = Vec::new();
    for writer in writers {
        match destinations(rw, writer) {
            all if all.iter().any(|it| is_wanted(rw, it)) => written.extend(all),
            _ => rw.erase(writer)?,
        }
    }
    let is_kept: Vec<_> = shared.iter().map(|argument| written.contains(argument)).collect();
    require(is_kept.contains(&false), "each output is written and used")?;

    let (body, rank) = (op.region(rw).single_block(rw).ok_or("there is no body")?, op.rank(rw));
    let mut kept = Vec::new();
    for (index, &output) in outputs.iter().enumerate() {
        match is_kept[index] {
            true => kept.push(output),
            false => shared[index].replace_all_uses_with(rw, output),
        }
    }
    body.retain_arguments(rw, |index| index.checked_sub(rank).is_none_or(|index| is_kept[index]));
    op.set_outputs(rw, &kept);
    let types = types_of(rw, &kept);
    let mut new = with_result_types(rw, op, &types).results(rw).to_vec().into_iter();
    let result =
        |(output, is_kept): (Value, bool)| is_kept.then(|| new.next()).flatten().unwrap_or(output);
    rw.replace(op, outputs.into_iter().zip(is_kept).map(result))
}

/// A dimension of one thread has a constant counter, and is dropped unless it is mapped to hardware.
pub(super) fn drop_trivial_threads(op: ForallOp, rw: &mut Rewriter<'_>) -> Match {
    let (all, outputs) = (dimensions(rw, op), op.outputs(rw).to_vec());
    let is_mapped = op.mapping(rw).is_some_and(|mapping| !mapping.is_empty());
    let trips: Vec<_> = all.iter().map(|&entries| trips(rw, op, entries)).collect();
    if !is_mapped && trips.contains(&Some(Trips::None)) {
        return rw.replace(op, outputs);
    }
    let body = op.region(rw).single_block(rw).ok_or("there is no body")?;
    let is_single = |index: usize| trips.get(index) == Some(&Some(Trips::One));
    for index in (0..all.len()).filter(|&index| is_single(index)) {
        let counter = body.argument(rw, index);
        if !counter.is_unused(rw) {
            let only = match all[index][0] {
                Mixed::Dynamic(value) => value,
                Mixed::Static(number) => {
                    ConstantOp::build_integer(rw, Type::index(rw), number)?.result(rw)
                }
            };
            counter.replace_all_uses_with(rw, only);
        }
    }
    let kept: Vec<_> =
        (0..all.len()).filter(|&index| !is_single(index)).map(|index| all[index]).collect();
    if is_mapped || (kept.len() == all.len() && !kept.is_empty()) {
        return Ok(());
    }
    let is_gone = kept.is_empty();
    let only_inserts = || writers(rw, op).is_ok_and(|all| all.iter().all(|&it| is_insert(rw, it)));
    if is_gone && (!only_inserts() || bounds_the_stack(rw, *op)) {
        return Ok(());
    }
    body.retain_arguments(rw, |index| !is_single(index));
    set_dimensions(rw, op, &kept);
    if is_gone { run_only_thread(op, rw) } else { Ok(()) }
}

/// Replaces a loop of no dimensions by its body, with the writes one after another.
fn run_only_thread(op: ForallOp, rw: &mut Rewriter<'_>) -> Match {
    let (shared, mut results) = (op.carried_arguments(rw).to_vec(), op.outputs(rw).to_vec());
    let mut writes = Vec::new();
    for writer in writers(rw, op)? {
        let index = shared.iter().position(|&it| it == writer.operand(rw, 1));
        writes.push((writer, index.ok_or("it writes no output")?));
    }
    let end = splice(rw, op.region(rw), InsertionPoint::Before(*op), &results)?;
    for (writer, index) in writes {
        results[index] = insert_in_sequence(rw, writer, results[index]);
    }
    rw.erase(end)?;
    rw.replace(op, results)
}
