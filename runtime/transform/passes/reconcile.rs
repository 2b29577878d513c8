//! `--reconcile-unrealized-casts`

use opgen_core::builtin::UnrealizedConversionCastOp as Cast;
use opgen_core::{Context, Operation, Result};
use rustc_hash::FxHashSet;

use crate::pass::{Analyses, Pass, PassDefinition, PassInfo};

/// Removes each chain of `builtin.unrealized_conversion_cast`s that ends in the types that it started from, and the
/// casts that nothing else needs.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReconcileUnrealizedCasts;

impl PassDefinition for ReconcileUnrealizedCasts {
    fn info(&self) -> PassInfo {
        PassInfo::new("reconcile-unrealized-casts", "Remove conversion casts that cancel out")
            .named("ReconcileUnrealizedCasts")
    }
}

impl Pass for ReconcileUnrealizedCasts {
    fn run(&self, cx: &mut Context, root: Operation, _: &mut Analyses) -> Result {
        let casts: Vec<_> = root.walk(cx).skip(1).filter_map(|op| op.cast(cx)).collect();
        reconcile_casts(cx, &casts);
        Ok(())
    }
}

/// Does for `casts` what [`ReconcileUnrealizedCasts`] does, and gives those that are left.
pub fn reconcile_casts(cx: &mut Context, casts: &[Cast]) -> Vec<Cast> {
    for &cast in casts {
        // In a graph region, a chain may be a cycle.
        let chain = std::iter::successors(Some(cast), |&it| source(cx, it)).take(casts.len() + 1);
        let fits = |it: &Cast| it.operand_types(cx).eq(cast.result_types(cx));
        if let Some(inputs) = chain.filter(fits).map(|it| it.inputs(cx).to_vec()).next() {
            cast.replace_all_uses_with(cx, &inputs);
        }
    }
    let mut dead: FxHashSet<Operation> = casts.iter().map(|cast| **cast).collect();
    let is_needed = |cast: &Operation| {
        cast.results(cx).iter().flat_map(|it| it.users(cx)).any(|user| !dead.contains(&user))
    };
    let mut needed: Vec<_> = casts.iter().map(|cast| **cast).filter(is_needed).collect();
    while let Some(op) = needed.pop() {
        if dead.remove(&op) {
            needed.extend(op.operands(cx).iter().filter_map(|input| input.defining_op(cx)));
        }
    }
    let (dead, left): (Vec<Cast>, _) = casts.iter().partition(|cast| dead.contains(cast));
    dead.iter().for_each(|cast| cast.set_inputs(cx, &[]));
    dead.iter().for_each(|cast| cast.erase(cx));
    left
}

/// The cast whose results are just the inputs of `cast`.
fn source(cx: &Context, cast: Cast) -> Option<Cast> {
    let inputs = cast.inputs(cx);
    inputs.first()?.defined_by(cx).filter(|source: &Cast| source.outputs(cx) == inputs)
}
