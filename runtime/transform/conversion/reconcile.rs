//! Removing the casts that cancel out.

use opgen_core::__private::OperationSet;
use opgen_core::builtin::UnrealizedConversionCastOp as Cast;
use opgen_core::{Context, Operation};
use smallvec::SmallVec;

/// Removes those of `casts` that undo each other or that nothing else needs, and gives the rest.
pub(crate) fn reconcile_casts(cx: &mut Context, casts: &[Cast]) -> Vec<Cast> {
    for &cast in casts {
        // In a graph region, a chain may be a cycle.
        let chain = std::iter::successors(Some(cast), |&it| source(cx, it)).take(casts.len() + 1);
        let fits = |it: &Cast| it.operand_types(cx).eq(cast.result_types(cx));
        if let Some(inputs) = chain.filter(fits).map(|it| it.inputs(cx)).next() {
            let inputs = SmallVec::<[_; 2]>::from_slice(inputs);
            cast.replace_all_uses_with(cx, &inputs);
        }
    }
    let mut dead = OperationSet::default();
    casts.iter().for_each(|&cast| _ = dead.insert(*cast));
    let is_needed = |cast: &Operation| {
        cast.results(cx).iter().flat_map(|it| it.users(cx)).any(|user| !dead.contains(user))
    };
    let mut needed: Vec<_> = casts.iter().map(|cast| **cast).filter(is_needed).collect();
    while let Some(op) = needed.pop() {
        if dead.contains(op) {
            dead.remove(op);
            needed.extend(op.operands(cx).iter().filter_map(|input| input.defining_op(cx)));
        }
    }
    let (dead, left): (Vec<Cast>, _) = casts.iter().partition(|&&cast| dead.contains(*cast));
    dead.iter().for_each(|cast| cast.set_operands(cx, &[]));
    dead.iter().for_each(|cast| cast.erase(cx));
    left
}

/// The cast whose results are just the inputs of `cast`.
fn source(cx: &Context, cast: Cast) -> Option<Cast> {
    let inputs = cast.inputs(cx);
    inputs.first()?.defined_by(cx).filter(|source: &Cast| source.outputs(cx) == inputs)
}
