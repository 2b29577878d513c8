//! Ops that are put together from the bundled OpenMP clauses.

use opgen_runtime::hooks::VerifyClause;
use opgen_runtime::{Context, Operation, Result};

opgen_runtime::include_dialect!("crew");
opgen_runtime::omp_region_directive!(directives::ReductionRegion: reduction);

impl VerifyClause for ShiftClauseOps {
    fn verify_clause(&self, cx: &Context, op: Operation) -> Result {
        if self.hours > Some(24) { Err(op.error(cx, "has a shift of over a day")) } else { Ok(()) }
    }
}
