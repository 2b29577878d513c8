//! Tests of generated dialects, as their users call them.

mod band;
mod clauses;
mod data;
mod files;
mod loading;
mod methods;
mod missing_hooks;
mod names;
mod namesake;
mod ops;
#[cfg(has_llvm)]
mod preludes;
mod readme;
mod rules;
mod tally;
mod tutorial;

use opgen_runtime::dialects::func::FuncDialect;
use opgen_runtime::text::parse_module;
use opgen_runtime::{Builder, Context, Dialect, InsertionPoint, Operation, Value};

#[cfg(not(has_llvm))]
#[test]
#[ignore = "needs LLVM 22"]
fn dialects_mean_the_same_over_llvms_prelude() {
    panic!("llvm-config-22 or MLIR's .td files were missing when this crate was built");
}

fn register<D: Dialect>(cx: &mut Context) {
    cx.register::<FuncDialect>();
    cx.register::<D>();
}

fn context<D: Dialect>() -> Context {
    let mut cx = Context::new();
    register::<D>(&mut cx);
    cx
}

/// A builder in the entry block of a new function, and the function's arguments.
fn function<'cx, const N: usize>(
    cx: &'cx mut Context,
    types: [&str; N],
) -> (Builder<'cx>, [Value; N]) {
    let arguments = types.iter().enumerate().map(|(index, ty)| format!("%a{index}: {ty}"));
    let source = format!("func.func @f({}) {{ return }}", arguments.collect::<Vec<_>>().join(", "));
    let last = parse_module(cx, &source).unwrap().walk(cx).last().unwrap();
    let arguments = last.parent_block(cx).unwrap().arguments(cx).try_into().unwrap();
    (Builder::at(cx, InsertionPoint::Before(last)), arguments)
}

/// The text of an op that must be valid.
#[track_caller]
fn text(cx: &Context, op: impl Into<Operation>) -> String {
    let op = op.into();
    op.verify(cx).unwrap();
    op.display(cx).to_string().trim_end().into()
}
