//! `for` and `parallel`.

use super::*;
use crate::arithmetic::{BigInt, Bits};
use crate::dialects::arith::{AddIOp, IntegerOverflowFlags};
use crate::dialects::scf::ReduceOp;
use crate::rewrite::require;

impl Trips {
    /// For a loop whose upper bound is `span` above its lower one. It is not known unless the step is positive.
    pub fn over(span: BigInt, step: Option<BigInt>) -> Option<Self> {
        if span <= BigInt::ZERO {
            return Some(Self::None);
        }
        let step = step.filter(|step| *step > BigInt::ZERO)?;
        Some(if span <= step { Self::One } else { Self::Several })
    }

    pub fn of(cx: &Context, op: Operation, bounds: [Value; 3], is_unsigned: bool) -> Option<Self> {
        let [lower, upper, step] = bounds;
        let (read, no_wrap): (fn(&Bits) -> BigInt, _) = match is_unsigned {
            true => (Bits::unsigned, IntegerOverflowFlags::NUW),
            false => (Bits::signed, IntegerOverflowFlags::NSW),
        };
        let number = |value: Value| Some(read(&index_width::constant(cx, op, value)?));
        let span = match upper.defined_by::<AddIOp>(cx) {
            _ if lower == upper => BigInt::ZERO,
            Some(sum) if sum.lhs(cx) == lower && sum.overflow_flags(cx).contains(no_wrap) => {
                number(sum.rhs(cx))?
            }
            _ => number(upper)? - number(lower)?,
        };
        Self::over(span, number(step))
    }
}

pub(super) fn run_known_trips(op: ForOp, rw: &mut Rewriter<'_>) -> Match {
    let (bounds, body) = ([op.lower_bound(rw), op.upper_bound(rw), op.step(rw)], op.region(rw));
    match Trips::of(rw, *op, bounds, op.unsigned_cmp(rw)) {
        Some(Trips::One) if !bounds_the_stack(rw, *op) => {
            let arguments = [&bounds[..1], op.init_args(rw)].concat();
            replace_by_region(rw, *op, body, &arguments)
        }
        trips => skip_idle_loop(rw, &op, trips),
    }
}

/// The lower bound, the upper bound and the step of each dimension.
fn dimensions(cx: &Context, op: ParallelOp) -> Vec<[Value; 3]> {
    let lists = [op.lower_bound(cx), op.upper_bound(cx), op.step(cx)];
    (0..op.step(cx).len()).map(|index| lists.map(|list| list[index])).collect()
}

fn set_dimensions(cx: &mut Context, op: ParallelOp, dimensions: &[[Value; 3]]) {
    let list = |which: usize| Vec::from_iter(dimensions.iter().map(|it| it[which]));
    op.set_lower_bound(cx, &list(0));
    op.set_upper_bound(cx, &list(1));
    op.set_step(cx, &list(2));
}

pub(super) fn drop_trivial_dimensions(op: ParallelOp, rw: &mut Rewriter<'_>) -> Match {
    let (all, initial) = (dimensions(rw, op), op.init_vals(rw).to_vec());
    let trips: Vec<_> = all.iter().map(|&bounds| Trips::of(rw, *op, bounds, false)).collect();
    // To run a loop that does not advance is undefined, and to keep it is invalid once its step is a constant.
    let stands_still = all.iter().any(|[.., step]| step.constant_int(rw).is_some_and(|it| it <= 0));
    if stands_still || trips.contains(&Some(Trips::None)) {
        return rw.replace(op, initial);
    }
    require(trips.contains(&Some(Trips::One)), "no dimension is trivial")?;
    let is_gone = trips.iter().all(|&it| it == Some(Trips::One));
    require(!is_gone || !bounds_the_stack(rw, *op), "it frees the stack that its body takes")?;
    let body = op.region(rw).single_block(rw).ok_or("there is no body")?;
    let mut kept = Vec::new();
    for (index, bounds) in all.into_iter().enumerate() {
        match trips[index] {
            Some(Trips::One) => body.argument(rw, index).replace_all_uses_with(rw, bounds[0]),
            _ => kept.push(bounds),
        }
    }
    body.retain_arguments(rw, |index| trips[index] != Some(Trips::One));
    if !kept.is_empty() {
        set_dimensions(rw, op, &kept);
        return Ok(());
    }

    let here = InsertionPoint::Before(*op);
    let reduce =
        splice(rw, op.region(rw), here, &[])?.cast::<ReduceOp>(rw).ok_or("it does not reduce")?;
    let mut results = Vec::new();
    for (index, initial) in initial.into_iter().enumerate() {
        let (combiner, value) = (reduce.reductions(rw)[index], (*reduce).operand(rw, index));
        results.extend(splice_body(rw, combiner, here, &[initial, value])?);
    }
    rw.erase(reduce)?;
    rw.replace(op, results)
}

pub(super) fn merge_with_nested_loop(op: ParallelOp, rw: &mut Rewriter<'_>) -> Match {
    let region = op.region(rw);
    let first = region.operations(rw).next().filter(|first| first.next(rw) == region.last_op(rw));
    let inner =
        first.and_then(|it| it.cast::<ParallelOp>(rw)).ok_or("it holds more than a loop")?;
    require(op.results(rw).is_empty() && inner.results(rw).is_empty(), "they reduce")?;
    let is_rectangular = inner.operands(rw).iter().all(|&it| is_outside(rw, it, region));
    require(is_rectangular, "the inner bounds depend on the outer counters")?;
    // One that maps loops to processors, say, describes each dimension.
    let are_plain = [op, inner].iter().all(|it| it.discardable_attributes(rw).is_empty());
    require(are_plain, "their attributes may describe their dimensions")?;

    let (outer, added) = (dimensions(rw, op), dimensions(rw, inner));
    let body = region.single_block(rw).ok_or("there is no body")?;
    let (index, location) = (Type::index(rw), inner.location(rw));
    let counters: Vec<_> = added.iter().map(|_| body.add_argument(rw, index, location)).collect();
    splice_body(rw, inner.region(rw), InsertionPoint::Before(*inner), &counters)?;
    set_dimensions(rw, op, &[outer, added].concat());
    rw.erase(inner)
}
