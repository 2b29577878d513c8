//! The `reduction` clause, read one variable at a time.

use super::{BlockArgOpenMPOpInterface, DeclareReductionOp, HasReductionClause, RegionClause};
use crate::{Context, Result, Value};

/// One variable of a `reduction` clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Reduction {
    /// The address of the original.
    pub variable: Value,
    /// The argument by which the op's region knows the address of its copy.
    pub argument: Value,
    /// How to make and combine the copies.
    pub declaration: DeclareReductionOp,
    /// Whether the declaration works on addresses, and not on values.
    pub is_by_reference: bool,
}

/// The variables of the `reduction` clause of `op`, each with all that the clause says of it.
///
/// # Errors
///
/// If a variable lacks a declaration or an argument, which the verifier rules out unless the op
/// leaves the clause unchecked.
pub fn reductions(cx: &Context, op: &(impl HasReductionClause + ?Sized)) -> Result<Vec<Reduction>> {
    let (clause, op) = (op.reduction_clause(cx), op.as_operation());
    let binder = op.interface::<dyn BlockArgOpenMPOpInterface>(cx);
    let arguments = binder.map_or(&[][..], |op| op.clause_arguments(cx, RegionClause::Reduction));
    let reduction = |index: usize, variable| {
        Some(Reduction {
            variable,
            argument: *arguments.get(index)?,
            declaration: op.resolve_symbol_as(cx, *clause.reduction_syms.get(index)?)?,
            is_by_reference: clause.reduction_byref.get(index) == Some(&true),
        })
    };
    let all = clause.reduction_vars.iter().enumerate().map(|(index, &variable)| {
        reduction(index, variable).ok_or_else(|| {
            op.error(
                cx,
                format_args!("reduction variable #{index} lacks a declaration or an argument"),
            )
        })
    });
    all.collect()
}
