//! Canonicalizations.

mod conditionals;
mod forall;
mod loops;
mod regions;
mod tensors;
mod while_loops;

use self::conditionals::*;
use self::forall::*;
use self::loops::*;
use self::regions::*;
use self::tensors::*;
use self::while_loops::*;
use super::{ExecuteRegionOp, ForOp, ForallOp, IfOp, IndexSwitchOp, ParallelOp, WhileOp, YieldOp};
use crate::attributes::IntegerAttr;
use crate::dialects::arith::ConstantOp;
use crate::dialects::simplify::canonicalizations;
use crate::rewrite::{
    Match, Rewriter, drop_unused_inputs, forward_sole_values, merge_equal_inputs,
};
use crate::{Context, InsertionPoint, Operation, Region, Type, Value};

canonicalizations! {
    ExecuteRegionOp: inline_single_block, inline_blocks,
        forward_sole_values, merge_equal_inputs, drop_unused_inputs;
    IfOp: take_known_branch, swap_negated_branches, combine_with_next, condition_in_branches,
        combine_with_nested, yields_to_selects, drop_empty_else,
        merge_equal_inputs, drop_unused_inputs;
    IndexSwitchOp: take_known_case, forward_sole_values, merge_equal_inputs, drop_unused_inputs;
    ForOp: run_known_trips, carry_exact_tensors, forward_sole_values, merge_equal_inputs, drop_unused_inputs;
    WhileOp: condition_in_body, comparison_in_body, align_forwarded_arguments, move_if_into_body,
        forward_sole_values, merge_equal_inputs, drop_unused_inputs;
    ParallelOp: drop_trivial_dimensions, merge_with_nested_loop;
    ForallOp: measure_outputs, share_exact_outputs, constants_into_lists, drop_unchanged_outputs, drop_trivial_threads;
}

/// The operands of the op that ends `region`.
fn yielded(cx: &Context, region: Region) -> Vec<Value> {
    region.last_op(cx).map_or_else(Vec::new, |last| last.operands(cx).to_vec())
}

/// Whether `region` has nothing in it but a terminator.
fn does_nothing(cx: &Context, region: Region) -> bool {
    region.operations(cx).nth(1).is_none()
}

/// Whether `value`, which is visible in `region`, comes from outside it.
fn is_outside(cx: &Context, value: Value, region: Region) -> bool {
    value.parent_region(cx) != Some(region)
}

/// Moves the only block of `region` to `point`, and gives its terminator, which the caller must erase.
fn splice(
    rw: &mut Rewriter<'_>,
    region: Region,
    point: InsertionPoint,
    arguments: &[Value],
) -> Match<Operation> {
    let block = region.single_block(rw).ok_or("the region is not one block")?;
    let terminator = block.last_op(rw).ok_or("the region has no terminator")?;
    block.inline_at(rw, point, arguments);
    Ok(terminator)
}

/// Like [`splice`], but erases the terminator and gives its operands.
fn splice_body(
    rw: &mut Rewriter<'_>,
    region: Region,
    point: InsertionPoint,
    arguments: &[Value],
) -> Match<Vec<Value>> {
    let terminator = splice(rw, region, point, arguments)?;
    let values = terminator.operands(rw).to_vec();
    rw.erase(terminator).map(|()| values)
}

/// Replaces `op` by one run of `region`.
fn replace_by_region(
    rw: &mut Rewriter<'_>,
    op: Operation,
    region: Region,
    arguments: &[Value],
) -> Match {
    let results = splice_body(rw, region, InsertionPoint::Before(op), arguments)?;
    rw.replace(op, results)
}

fn set_yielded(cx: &mut Context, region: Region, values: &[Value]) {
    if let Some(last) = region.last_op(cx) {
        last.set_operands(cx, values);
    }
}

fn boolean(rw: &mut Rewriter<'_>, value: bool) -> Match<Value> {
    let value = IntegerAttr::new(rw, Type::integer(rw, 1), value);
    Ok(ConstantOp::build(rw, value.into())?.result(rw))
}
