//! A program for the crate that is generated from LLVM's OpenMPOps.td.

use llvm_omp::*;
use opgen_runtime::attributes::FlatSymbolRefAttr;
use opgen_runtime::{Builder, Context, InsertionPoint, Result, text};

const SURROUNDINGS: &str = r#"
    %0:3 = "x.values"() : () -> (i1, i32, memref<f32>)
    omp.declare_reduction @sum : memref<f32> init {
    ^bb0(%mold: memref<f32>):
      omp.yield(%mold : memref<f32>)
    } combiner {
    ^bb0(%a: memref<f32>, %b: memref<f32>):
      omp.yield(%a : memref<f32>)
    }
"#;

fn main() -> Result {
    let cx = &mut Context::new();
    cx.allow_unregistered_dialects(true);
    cx.register::<OmpDialect>();
    let module = text::parse_module(cx, SURROUNDINGS)?;
    let values = module.walk(cx).find(|op| op.name(cx) == "x.values").unwrap();
    let [condition, threads, total] = *values.results(cx) else { panic!("three values") };
    let address = total.ty(cx);

    let clauses = ParallelOperands {
        r#if: IfClauseOps { if_expr: Some(condition) },
        num_threads: NumThreadsClauseOps { num_threads: Some(threads) },
        proc_bind: ProcBindClauseOps { proc_bind_kind: Some(ClauseProcBindKind::Spread) },
        reduction: ReductionClauseOps {
            reduction_vars: vec![total],
            reduction_byref: vec![true],
            reduction_syms: vec![FlatSymbolRefAttr::new(cx, "sum").into()],
            ..Default::default()
        },
        ..Default::default()
    };
    let builder = &mut Builder::at(cx, InsertionPoint::After(values));
    let parallel = ParallelOp::build(builder, clauses.clone())?;
    let body = builder.add_block(parallel.region(builder.cx()), &[address]);
    TerminatorOp::build(&mut builder.nested(InsertionPoint::End(body)))?;

    assert_eq!(parallel.clauses(cx), clauses);
    module.verify(cx)?;
    println!("{}", module.display(cx));
    Ok(())
}
