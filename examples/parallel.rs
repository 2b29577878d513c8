//! Builds an OpenMP reduction from ClauseOps, prints it, reads it back and verifies it.
//!
//! ```text
//! cargo run --example parallel
//! ```

use opgen_runtime::attributes::{FlatSymbolRefAttr, FloatAttr};
use opgen_runtime::dialects::builtin::ModuleOp;
use opgen_runtime::dialects::omp::{
    DeclareReductionOp, HasReductionClause, NumThreadsClauseOps, ParallelOp, ParallelOperands,
    ReductionClauseOps, TerminatorOp, YieldOp,
};
use opgen_runtime::dialects::{self, arith, func};
use opgen_runtime::types::{FunctionType, MemRefType};
use opgen_runtime::{Builder, Context, InsertionPoint, Location, Result, Type, text};

/// Says how to add up `f32` values: start from zero, and combine with `arith.addf`.
fn declare_sum(builder: &mut Builder<'_>, name: &str) -> Result {
    let f32 = Type::f32(builder.cx());
    let sum = DeclareReductionOp::build(builder, name, f32)?;

    let (ref mut b, [_original]) =
        builder.nested_block(sum.initializer_region(builder.cx()), [f32]);
    let zero = arith::ConstantOp::build(b, FloatAttr::new(b.cx(), f32, 0.0).into())?;
    YieldOp::build(b, &[zero.result(b.cx())])?;

    let (ref mut b, [left, right]) =
        builder.nested_block(sum.reduction_region(builder.cx()), [f32; 2]);
    let total = arith::AddFOp::build(b, left, right)?;
    YieldOp::build(b, &[total.result(b.cx())])?;
    Ok(())
}

/// A function whose team of threads reduces into its argument.
fn define_function(builder: &mut Builder<'_>, reduction: &str) -> Result {
    let cx = builder.cx();
    let address = MemRefType::new(cx, &[], Type::f32(cx)).into();
    let inputs = [address, Type::integer(cx, 32)];
    let function =
        func::FuncOp::build(builder, "accumulate", FunctionType::new(builder.cx(), &inputs, &[]))?;
    let (ref mut b, [total, threads]) = builder.nested_block(function.body(builder.cx()), inputs);

    let clauses = ParallelOperands {
        num_threads: NumThreadsClauseOps { num_threads: Some(threads) },
        reduction: ReductionClauseOps {
            reduction_vars: vec![total],
            reduction_syms: vec![FlatSymbolRefAttr::new(b.cx(), reduction).into()],
            ..Default::default()
        },
        ..Default::default()
    };
    let parallel = ParallelOp::build(b, clauses)?;
    let (mut body, [_copy_of_total]) = b.nested_block(parallel.region(b.cx()), [address]);
    TerminatorOp::build(&mut body)?;
    func::ReturnOp::build(b, &[])?;
    Ok(())
}

fn main() -> Result {
    let cx = &mut Context::new();
    dialects::register_all(cx);

    println!("1. Build and print\n");
    let module = ModuleOp::new(cx, Location::UNKNOWN);
    let mut builder = Builder::new(cx);
    builder.set_insertion_point(InsertionPoint::End(module.body(builder.cx())));
    declare_sum(&mut builder, "add_f32")?;
    define_function(&mut builder, "add_f32")?;
    module.verify(cx)?;
    let printed = module.display(cx).to_string();
    println!("{printed}\n");

    println!("2. Parse it back, and ask every op for its reduction clause\n");
    let parsed = text::parse_module(cx, &printed)?;
    assert_eq!(parsed.display(cx).to_string(), printed);
    for op in parsed.walk(cx) {
        let Some(reducer) = op.interface::<dyn HasReductionClause>(cx) else { continue };
        let clause = reducer.reduction_clause(cx);
        for (variable, symbol) in clause.reduction_vars.iter().zip(clause.reduction_syms) {
            let (ty, symbol) = (variable.ty(cx).display(cx), symbol.display(cx));
            println!("{} reduces a {ty} by {symbol}\n", op.name(cx));
        }
    }

    println!("3. Erase the declaration, and verify again\n");
    parsed.lookup_symbol(cx, "add_f32").expect("it was declared").erase(cx);
    println!("{}", parsed.verify(cx).expect_err("the clause names nothing now"));
    Ok(())
}
