//! `apply`, `min` and `max`.

use super::compose::Draft;
use super::ranges::with_results;
use super::simpler;
use crate::affine::{AffineExpr, AppliedMap};
use crate::attributes::IntegerAttr;
use crate::dialects::affine::{AffineApplyOp, AffineMaxOp, AffineMinOp};
use crate::dialects::shaped::rewriting::index_attribute;
use crate::dialects::simplify::canonicalizations;
use crate::hooks::Verify;
use crate::rewrite::{Constants, Fold, Folded, Match, Rewriter, require};
use crate::{Context, Operation};

/// No `min` or `max` is merged into one of more results than this, so that a chain of them stays linear.
const MAX_RESULTS: usize = 64;

canonicalizations! {
    AffineApplyOp: simpler_function, division_by_zero;
    AffineMaxOp: extremum_of_one, repeated_results, extremum_of_extremum, simpler_function, sorted_results;
    AffineMinOp: extremum_of_one, repeated_results, extremum_of_extremum, simpler_function, sorted_results;
}

/// What the results of `applied` come to under `pick`: a number, or the one input.
fn fold(
    cx: &Context,
    applied: &AppliedMap,
    constants: Constants<'_>,
    pick: fn(i64, i64) -> i64,
) -> Option<Folded> {
    let results = applied.map.results(cx);
    if let &[result] = results
        && let Some(input) = Draft::of(cx, applied).input(cx, result)
    {
        return Some(input.into());
    }
    let numbers: Vec<_> = constants
        .all()
        .iter()
        .map(|constant| (*constant)?.cast::<IntegerAttr>(cx)?.value(cx))
        .collect();
    let (dims, symbols) = numbers.split_at(applied.inputs(cx).0.len());
    let values: Vec<_> =
        results.iter().map(|result| result.evaluate(cx, dims, symbols)).collect::<Option<_>>()?;
    Some(index_attribute(cx, values.into_iter().reduce(pick)?).into())
}

impl Fold for AffineApplyOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        fold(cx, &self.applied(cx), constants, i64::min)
    }
}

impl Fold for AffineMinOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        fold(cx, &self.applied(cx), constants, i64::min)
    }
}

impl Fold for AffineMaxOp {
    fn fold(&self, cx: &Context, constants: Constants<'_>) -> Option<Folded> {
        fold(cx, &self.applied(cx), constants, i64::max)
    }
}

/// The map and the operands of any of the three ops.
fn applied(cx: &Context, op: Operation) -> Match<AppliedMap> {
    let map = op.attribute(cx, AffineApplyOp::MAP_ATTR).and_then(|map| map.cast(cx));
    Ok(AppliedMap::new(map.ok_or("it has no map")?, op.operands(cx)))
}

fn set_applied(cx: &mut Context, op: Operation, applied: &AppliedMap) -> Match {
    op.set_attribute(cx, AffineApplyOp::MAP_ATTR, applied.map);
    op.set_operands(cx, &applied.operands);
    Ok(())
}

pub(super) fn simpler_function(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    let simpler = simpler(rw, op, applied(rw, op)?)?;
    set_applied(rw, op, &simpler)
}

/// It is undefined behaviour, so the result may be poison if there is a dialect to say so.
fn division_by_zero(op: AffineApplyOp, rw: &mut Rewriter<'_>) -> Match {
    let mut parts = op.map(rw).results(rw).iter().flat_map(|result| result.walk(rw));
    let is_by_zero = |part: AffineExpr| {
        use crate::affine::AffineOp::{CeilDiv, FloorDiv, Mod};
        [FloorDiv, CeilDiv, Mod]
            .into_iter()
            .any(|op| matches!(part.by_constant(op, rw), Some((_, 0))))
    };
    require(parts.any(is_by_zero), "it does not divide by zero")?;
    drop(parts);
    let poison = crate::Attribute::parse(rw, "#ub.poison")?;
    let poison = rw.constant_for(op, poison, crate::Type::index(rw)).ok_or("there is no poison")?;
    rw.replace(op, [poison])
}

fn extremum_of_one(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    let applied = applied(rw, op)?;
    require(applied.map.results(rw).len() == 1, "it has several results")?;
    let apply = AffineApplyOp::build_applied(rw, &applied)?;
    apply.verify_op(rw)?;
    rw.replace_with_op(op, apply)
}

fn repeated_results(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    let (applied, mut seen) = (applied(rw, op)?, rustc_hash::FxHashSet::default());
    let results: Vec<_> =
        applied.map.results(rw).iter().copied().filter(|&result| seen.insert(result)).collect();
    require(results.len() < applied.map.results(rw).len(), "no result is repeated")?;
    let applied = with_results(rw, &applied, &results);
    set_applied(rw, op, &applied)
}

fn extremum_of_extremum(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    let (mut draft, mut inners) = (Draft::of(rw, &applied(rw, op)?), Vec::new());
    for result in std::mem::take(&mut draft.results) {
        let maker = draft.input(rw, result).and_then(|input| input.defining_op(rw));
        match maker.filter(|&maker| maker != op && maker.name(rw) == op.name(rw)) {
            Some(inner) => inners.push(inner),
            None => draft.results.push(result),
        }
    }
    require(!inners.is_empty(), "no result is made by an op of its kind")?;
    for inner in inners {
        let results = draft.absorb(rw, Draft::of(rw, &applied(rw, inner)?));
        draft.results.extend(results);
    }
    require(draft.results.len() <= MAX_RESULTS, "it would have too many results")?;
    let merged = draft.finish(rw);
    set_applied(rw, op, &merged)
}

fn sorted_results(op: Operation, rw: &mut Rewriter<'_>) -> Match {
    let applied = applied(rw, op)?;
    let (dims, symbols) = (applied.map.dim_count(rw), applied.map.symbol_count(rw));
    let keyed = applied
        .map
        .results(rw)
        .iter()
        .map(|&result| Some((result.coefficients(rw, dims, symbols)?, result)));
    let mut keyed: Vec<_> = keyed.collect::<Option<_>>().ok_or("a result is not a plain sum")?;
    require(!keyed.is_sorted_by_key(|(key, _)| key.clone()), "the results are in order")?;
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    let sorted = with_results(
        rw,
        &applied,
        &keyed.into_iter().map(|(_, result)| result).collect::<Vec<_>>(),
    );
    set_applied(rw, op, &sorted)
}
