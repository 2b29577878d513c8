//! Uses the bundled dialects as a downstream crate would: builds their ops, and asks any op for an interface.

#[cfg(feature = "affine")]
mod arrays;
#[cfg(feature = "cf")]
mod cf;
#[cfg(feature = "llvm")]
mod dlti;
#[cfg(all(feature = "arith", feature = "scf"))]
mod effects;
#[cfg(feature = "func")]
mod func;
#[cfg(feature = "llvm")]
mod llvm;
#[cfg(any(feature = "scf", feature = "shape"))]
mod regions;
#[cfg(feature = "scf")]
mod scf;
#[cfg(feature = "shape")]
mod shape;

use opgen_runtime::{Context, Operation, dialects, text};

/// The first op called `name` in `source`.
fn parse(source: &str, name: &str) -> (Context, Operation) {
    let mut cx = Context::new();
    dialects::register_all(&mut cx);
    cx.allow_unregistered_dialects(true);
    let module = text::parse_module(&mut cx, source).unwrap();
    let op = module.walk(&cx).find(|op| op.name(&cx) == name).unwrap();
    (cx, op)
}
