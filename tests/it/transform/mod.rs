//! Patterns, passes, and what they need of the IR.

mod conversion;
mod files;
mod manager;
mod patterns;
mod scale;
mod utilities;

use opgen_runtime::dialects::builtin::ModuleOp;
use opgen_runtime::{Context, Operation, dialects, text};

fn read(source: &str) -> (Context, ModuleOp) {
    let mut cx = Context::new();
    dialects::register_all(&mut cx);
    cx.allow_unregistered_dialects(true);
    let module = text::parse_module(&mut cx, source).unwrap();
    (cx, module)
}

fn named(cx: &Context, root: ModuleOp, name: &str) -> Vec<Operation> {
    root.walk(cx).filter(|op| op.name(cx) == name).collect()
}

/// Compares the two as they print.
#[track_caller]
fn assert_ir(cx: &Context, module: ModuleOp, expected: &str) {
    module.verify(cx).unwrap();
    let (other, expected) = read(expected);
    let (found, expected) = (module.display(cx).to_string(), expected.display(&other).to_string());
    assert!(found == expected, "expected\n{expected}\nfound\n{found}");
}
