//! The ClauseOps of a downstream `OpenMP_Op` are those of the bundled dialect.

use dialect_tests::crew::{
    CrewDialect, GangOp, GangOperands, HasShiftClause, ShiftClauseOps, TallyOperands,
};
use opgen_runtime::attributes::FlatSymbolRefAttr;
use opgen_runtime::dialects::omp::{
    HasReductionClause, IfClauseOps, ParallelOperands, ReductionClauseOps, TerminatorOp,
};
use opgen_runtime::{Context, InsertionPoint, Result, Value};

use crate::{context, function, text};

fn add_sum(cx: &Context, clauses: &mut impl AsMut<ReductionClauseOps>, variable: Value) {
    clauses.as_mut().reduction_vars.push(variable);
    clauses.as_mut().reduction_syms.push(FlatSymbolRefAttr::new(cx, "sum").into());
}

#[test]
fn code_for_a_clause_serves_bundled_and_downstream_ops() -> Result {
    let cx = &mut context::<CrewDialect>();
    let (mut builder, [total]) = function(cx, ["memref<f32>"]);
    let (mut ours, mut theirs) = (TallyOperands::default(), ParallelOperands::default());
    add_sum(builder.cx(), &mut ours, total);
    add_sum(builder.cx(), &mut theirs, total);
    assert_eq!(ours.reduction, theirs.reduction);

    let clauses = GangOperands { reduction: theirs.reduction, ..Default::default() };
    let op = *GangOp::build(&mut builder, clauses)?;
    assert_eq!(op.interface::<dyn HasReductionClause>(cx).unwrap().reduction_vars(cx), [total]);
    Ok(())
}

#[test]
fn clauses_are_built_and_read_back() -> Result {
    let cx = &mut context::<CrewDialect>();
    let (mut builder, [condition]) = function(cx, ["i1"]);
    let clauses = GangOperands {
        r#if: IfClauseOps { if_expr: Some(condition) },
        shift: ShiftClauseOps { hours: Some(8) },
        ..Default::default()
    };
    let op = GangOp::build(&mut builder, clauses.clone())?;
    let body = builder.add_block(op.region(builder.cx()), &[]);
    TerminatorOp::build(&mut builder.nested(InsertionPoint::End(body)))?;
    assert_eq!(text(cx, op), "crew.gang if(%arg0) shift(8) {\n  omp.terminator\n}");
    assert_eq!((op.shift_clause(cx), op.clauses(cx)), (clauses.shift.clone(), clauses));
    Ok(())
}
