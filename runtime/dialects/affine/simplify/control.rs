//! Loops and conditions.

use super::advance;
use super::compose::composed;
use super::ranges::deciding;
use crate::InsertionPoint;
use crate::affine::{AffineConstraint, AppliedMap};
use crate::attributes::IntegerSetAttr;
use crate::dialects::affine::{AffineForOp, AffineIfOp, AffineParallelOp, Scope};
use crate::dialects::shaped::rewriting::canonicalize;
use crate::hooks::Verify;
use crate::interfaces::LoopLikeOpInterface;
use crate::rewrite::{Match, Rewriter, require};

canonicalize! {
    AffineForOp => [simpler_bounds, loop_of_no_trips, loop_that_only_yields],
    AffineIfOp => [simpler_condition, settled_condition, empty_else],
    AffineParallelOp => [simpler_grid],
}

fn simpler_bounds(op: AffineForOp, rw: &mut Rewriter<'_>) -> Match {
    let (scope, old) = (Scope::of(rw, *op), [op.lower_bound(rw), op.upper_bound(rw)]);
    let bound = |bound: &AppliedMap, takes_greatest| {
        composed(rw, scope, bound).map(|bound| deciding(rw, &bound, takes_greatest))
    };
    let [lower, upper] =
        advance(old, |[lower, upper]| Ok([bound(lower, true)?, bound(upper, false)?]))?;
    op.set_lower_bound(rw, &lower);
    op.set_upper_bound(rw, &upper);
    for bound in [lower, upper] {
        Scope::verify_inputs(rw, *op, bound.map.dim_count(rw), &bound.operands)?;
    }
    Ok(())
}

fn loop_of_no_trips(op: AffineForOp, rw: &mut Rewriter<'_>) -> Match {
    require(op.trip_count(rw) == Some(0), "it may run")?;
    let inits = op.inits(rw).to_vec();
    rw.replace(op, inits)
}

fn loop_that_only_yields(op: AffineForOp, rw: &mut Rewriter<'_>) -> Match {
    require(op.region(rw).operations(rw).nth(1).is_none(), "the body does something")?;
    let (trips, carried, inits) = (op.trip_count(rw), op.carried_arguments(rw), op.inits(rw));
    let yielded = op.yielded_values(rw).ok_or("the body has no yield")?;
    let last = yielded.iter().enumerate().map(|(at, &value)| {
        match carried.iter().position(|&argument| argument == value) {
            Some(from) if from == at || trips == Some(1) => Some(inits[from]),
            None if trips > Some(0) && op.is_defined_outside(rw, value) => Some(value),
            _ => None,
        }
    });
    let last: Vec<_> =
        last.collect::<Option<_>>().ok_or("a result depends on the number of trips")?;
    rw.replace(op, last)
}

fn simpler_grid(op: AffineParallelOp, rw: &mut Rewriter<'_>) -> Match {
    let (scope, old) = (Scope::of(rw, *op), op.merged_bounds(rw));
    let [lower, upper] = advance(old, |[lower, upper]| {
        Ok([composed(rw, scope, lower)?, composed(rw, scope, upper)?])
    })?;
    op.set_lower_bounds_map(rw, lower.map);
    op.set_upper_bounds_map(rw, upper.map);
    op.set_map_operands(rw, &[lower.operands, upper.operands].concat());
    Ok(op.verify_op(rw)?)
}

fn simpler_condition(op: AffineIfOp, rw: &mut Rewriter<'_>) -> Match {
    let (constraints, (dims, symbols)) = (op.condition(rw).constraints(rw), op.inputs(rw));
    let exprs: Vec<_> = constraints.iter().map(|constraint| constraint.expr()).collect();
    let old = AppliedMap::of(rw, &exprs, dims, symbols);
    let new = advance(old, |exprs| composed(rw, Scope::of(rw, *op), exprs))?;
    let constraints =
        constraints.iter().zip(new.map.results(rw)).map(|(constraint, &expr)| match constraint {
            AffineConstraint::Zero(_) => AffineConstraint::Zero(expr),
            AffineConstraint::NonNegative(_) => AffineConstraint::NonNegative(expr),
        });
    let set = IntegerSetAttr::new(
        rw,
        new.map.dim_count(rw),
        new.map.symbol_count(rw),
        &constraints.collect::<Vec<_>>(),
    );
    op.set_condition(rw, set);
    (*op).set_operands(rw, &new.operands);
    Ok(op.verify_op(rw)?)
}

fn settled_condition(op: AffineIfOp, rw: &mut Rewriter<'_>) -> Match {
    let holds = |constraint: &AffineConstraint| {
        let number = constraint.expr().as_constant(rw)?;
        Some(number == 0 || (number > 0 && matches!(constraint, AffineConstraint::NonNegative(_))))
    };
    let verdicts: Vec<_> = op.condition(rw).constraints(rw).iter().map(holds).collect();
    let fails = verdicts.contains(&Some(false));
    require(fails || !verdicts.contains(&None), "the condition is not constant")?;
    let region = if fails { op.else_region(rw) } else { op.then_region(rw) };
    let Some(block) = region.entry_block(rw) else { return rw.erase(op) };
    let end = block.last_op(rw).ok_or("the region has no end")?;
    block.inline_at(rw, InsertionPoint::Before(*op), &[]);
    let results = end.operands(rw).to_vec();
    rw.erase(end)?;
    rw.replace(op, results)
}

fn empty_else(op: AffineIfOp, rw: &mut Rewriter<'_>) -> Match {
    let region = op.else_region(rw);
    require(
        op.results(rw).is_empty() && region.operations(rw).take(2).count() == 1,
        "it has no idle else",
    )?;
    region.clear(rw);
    Ok(())
}
