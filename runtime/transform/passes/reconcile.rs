//! `--reconcile-unrealized-casts`

use opgen_core::{Context, Operation, Result};

use crate::conversion::reconcile_casts;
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
        let casts = root.gather(cx, |op| op.cast(cx));
        reconcile_casts(cx, &casts);
        Ok(())
    }
}
