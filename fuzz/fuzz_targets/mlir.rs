//! MLIR text and the verifier, with every bundled dialect. What is accepted must read back as it prints.

#![no_main]

use opgen_runtime::text::{PrintOptions, parse_module};
use opgen_runtime::{Context, Result, dialects};

fn print(text: &str) -> Result<[String; 2]> {
    let mut cx = Context::new();
    cx.allow_unregistered_dialects(true);
    dialects::register_all(&mut cx);
    let module = parse_module(&mut cx, text)?;
    Ok([false, true].map(|generic| module.to_text(&cx, PrintOptions::new().generic(generic))))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok([custom, generic]) = print(text) else { return };
    // MLIR's custom forms are not all faithful, so reading one back only has to end.
    let _ = print(&custom);
    match print(&generic) {
        Ok([_, again]) => assert_eq!(generic, again, "the generic form reads back as other IR"),
        Err(error) => panic!("the generic form does not read back: {error}\n{generic}"),
    }
});
