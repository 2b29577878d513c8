//! Loops and conditions.

use super::advance;
use super::compose::composed;
use super::ranges::deciding;
use crate::affine::{AffineConstraint, AppliedMap};
use crate::attributes::IntegerSetAttr;
use crate::dialects::affine::{AffineForOp, AffineIfOp, AffineParallelOp, Scope};
use crate::dialects::simplify::bodies::replace_by_region;
use crate::dialects::simplify::canonicalizations;
use crate::dialects::simplify::control::{Trips, drop_empty_else, skip_idle_loop};
use crate::hooks::Verify;
use crate::rewrite::{Match, Rewriter, require};

canonicalizations! {
    AffineForOp: simpler_bounds, idle_loop;
    AffineIfOp: simpler_condition, settled_condition, drop_empty_else;
    AffineParallelOp: simpler_grid;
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

fn idle_loop(op: AffineForOp, rw: &mut Rewriter<'_>) -> Match {
    let trips = op.trip_count(rw).map(|count| match count {
        0 => Trips::None,
        1 => Trips::One,
        _ => Trips::Several,
    });
    skip_idle_loop(rw, &op, trips)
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
    replace_by_region(rw, *op, region, &[])
}
