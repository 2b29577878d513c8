//! Times what a compiler does with IR through the library. `library.cpp` does the same against libMLIR, and
//! `benchmark.py library` sets the two side by side.
//!
//! The argument is a number of functions. Each line of output is a step, its seconds, and a count that shows that both
//! programs did the same work.

use std::time::Instant;

use opgen_runtime::attributes::FlatSymbolRefAttr;
use opgen_runtime::dialects::builtin::ModuleOp;
use opgen_runtime::dialects::{self, arith, func};
use opgen_runtime::interfaces::CallOpInterface;
use opgen_runtime::types::FunctionType;
use opgen_runtime::{Builder, Context, InsertionPoint, Location, Result, SymbolUses, Type};

/// Each function has this many rounds of a constant, a sum, a product and a call.
const ROUNDS: usize = 25;

fn step(name: &str, work: impl FnOnce() -> Result<usize>) -> Result {
    let start = Instant::now();
    let count = work()?;
    println!("{name}\t{}\t{count}", start.elapsed().as_secs_f64());
    Ok(())
}

fn build(cx: &mut Context, module: ModuleOp, functions: usize) -> Result<usize> {
    let i32 = Type::integer(cx, 32);
    let signature = FunctionType::new(cx, &[i32], &[i32]);
    let builder = &mut Builder::at(cx, InsertionPoint::End(module.body(cx)));
    for n in 0..functions {
        let (_, body) = func::FuncOp::build_with_body(builder, &format!("f{n}"), signature)?;
        let b = &mut builder.nested(InsertionPoint::End(body));
        let mut value = body.argument(b, 0);
        for round in 0..ROUNDS {
            let constant = arith::ConstantOp::build_integer(b, i32, round as i64)?.result(b);
            let sum = arith::AddIOp::build(b, value, constant)?.result(b);
            let product = arith::MulIOp::build(b, sum, value)?.result(b);
            let callee = FlatSymbolRefAttr::new(b, &format!("f{}", (n * 31 + round) % functions));
            value = func::CallOp::build(b, &[i32], callee, &[product])?.results(b)[0];
        }
        func::ReturnOp::build(b, &[value])?;
    }
    Ok(functions)
}

fn replace_products(cx: &mut Context, module: ModuleOp) -> Result<usize> {
    let products: Vec<arith::MulIOp> = module.walk(cx).filter_map(|op| op.cast(cx)).collect();
    for &product in &products {
        let (lhs, rhs) = (product.lhs(cx), product.rhs(cx));
        let difference = arith::SubIOp::build(&mut Builder::before(cx, product), lhs, rhs)?;
        product.replace_with_op(cx, difference);
    }
    Ok(products.len())
}

fn main() -> Result {
    let functions = std::env::args().nth(1).and_then(|it| it.parse().ok()).unwrap_or(10_000);
    let cx = &mut Context::new();
    cx.set_threads(1);
    dialects::register_all(cx);
    let module = ModuleOp::new(cx, Location::UNKNOWN);

    step("Build", || build(cx, module, functions))?;
    step("Verify", || module.verify(cx).map(|()| 1))?;
    step("Walk, and cast each op", || {
        Ok(module.walk(cx).filter(|op| op.is::<arith::AddIOp>(cx)).count())
    })?;
    step("Ask for effects", || Ok(module.walk(cx).filter(|op| op.is_effect_free(cx)).count()))?;
    step("Resolve calls through their interface", || {
        let calls = module.walk(cx).filter_map(|op| op.interface::<dyn CallOpInterface>(cx));
        Ok(calls.filter_map(|call| call.resolve_callee(cx)).count())
    })?;
    step("Find the uses of all symbols", || {
        let uses = SymbolUses::of(cx, module);
        Ok(module.body(cx).operations(cx).map(|symbol| uses.to(symbol).len()).sum())
    })?;
    step("Replace a quarter of the ops", || replace_products(cx, module))?;
    step("Clone and erase", || {
        module.deep_clone(cx).erase(cx);
        Ok(1)
    })
}
