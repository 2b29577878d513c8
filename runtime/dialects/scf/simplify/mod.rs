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
use crate::dialects::simplify::bodies::{replace_by_region, splice, splice_body};
use crate::dialects::simplify::canonicalizations;
use crate::dialects::simplify::control::{Trips, does_nothing, drop_empty_else, skip_idle_loop};
use crate::dialects::simplify::index_width;
use crate::dialects::simplify::needs_symbols;
use crate::dialects::simplify::repetition::bounds_the_stack;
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

/// Whether `value`, which is visible in `region`, comes from outside it.
fn is_outside(cx: &Context, value: Value, region: Region) -> bool {
    value.parent_region(cx) != Some(region)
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
