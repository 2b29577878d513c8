//! Witnesses.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;
use crate::dialects::simplify::bodies::replace_by_region;

fn passes(cx: &Context, witness: Value) -> bool {
    witness.constant_int(cx) == Some(1)
}

pub(super) fn assume_nothing(op: AssumingOp, rw: &mut Rewriter<'_>) -> Match {
    require(passes(rw, op.witness(rw)), "the witness may fail")?;
    replace_by_region(rw, *op, op.do_region(rw), &[])
}

pub(super) fn flatten_witnesses(op: AssumingAllOp, rw: &mut Rewriter<'_>) -> Match {
    let nested = |input: Value| input.defined_by::<AssumingAllOp>(rw).filter(|&inner| inner != op);
    require(op.inputs(rw).iter().any(|&input| nested(input).is_some()), "none is nested")?;
    // Each link of a chain would otherwise take in all those before it.
    let is_link = op.result(rw).users(rw).all(|user| user != *op && user.is::<AssumingAllOp>(rw));
    require(!is_link, "the one that uses it is flattened instead")?;
    let mut waiting: Vec<_> = op.inputs(rw).iter().rev().copied().collect();
    let (mut inputs, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some(input) = waiting.pop() {
        match nested(input) {
            _ if !seen.insert(input) => {}
            Some(inner) => waiting.extend(inner.inputs(rw).iter().rev()),
            None => inputs.push(input),
        }
    }
    require(!inputs.is_empty(), "they only use each other")?;
    op.set_inputs(rw, &inputs);
    Ok(())
}

pub(super) fn drop_passing_witnesses(op: AssumingAllOp, rw: &mut Rewriter<'_>) -> Match {
    let is_kept: Vec<_> = op.inputs(rw).iter().map(|&input| !passes(rw, input)).collect();
    keep_operands(*op, rw, &is_kept)
}

/// If some shapes broadcast, so does any part of them.
pub(super) fn drop_implied_broadcasts(op: AssumingAllOp, rw: &mut Rewriter<'_>) -> Match {
    let all: Option<Vec<CstrBroadcastableOp>> =
        op.inputs(rw).iter().map(|it| it.defined_by(rw)).collect();
    let mut all = all.ok_or("not all are about broadcasting")?;
    all.sort_by_key(|it| Reverse(it.shapes(rw).len()));
    let (mut kept, mut implied) = (Vec::<CstrBroadcastableOp>::new(), Vec::new());
    let mut kept_with = FxHashMap::<Value, Vec<CstrBroadcastableOp>>::default();
    for one in all {
        let covers = |other: &CstrBroadcastableOp| {
            one.shapes(rw).iter().all(|it| other.shapes(rw).contains(it))
        };
        let sharing = one.shapes(rw).iter().map(|it| kept_with.get(it).map_or(&[][..], |ops| ops));
        if sharing.min_by_key(|ops| ops.len()).unwrap_or(&kept).iter().any(covers) {
            implied.push(one);
        } else {
            kept.push(one);
            one.shapes(rw).iter().for_each(|&it| kept_with.entry(it).or_default().push(one));
        }
    }
    require(!implied.is_empty(), "none implies another")?;
    let inputs: Vec<_> = kept.iter().map(|it| it.result(rw)).collect();
    op.set_inputs(rw, &inputs);
    for one in implied {
        if !one.is_erased(rw) && one.is_unused(rw) {
            rw.erase(one)?;
        }
    }
    Ok(())
}

/// Equalities that each share a shape with an earlier one are one equality.
pub(super) fn chain_equalities(op: AssumingAllOp, rw: &mut Rewriter<'_>) -> Match {
    let (mut shapes, mut seen) = (Vec::new(), FxHashSet::default());
    for input in op.inputs(rw) {
        let more = input.defined_by::<CstrEqOp>(rw).ok_or("not all are equalities")?.shapes(rw);
        require(shapes.is_empty() || more.iter().any(|it| seen.contains(it)), "they are apart")?;
        seen.extend(more.iter().copied());
        shapes.extend(more);
    }
    let all = CstrEqOp::build(rw, &shapes)?;
    rw.replace_with_op(op, all)
}
