//! Translates OpenMP IR to LLVM IR text that calls libomp.
//!
//! [`llvm`] is the dialect that this crate adds to the bundled ones. `ll` writes LLVM IR and knows
//! no MLIR. `lower` reads the one and drives the other.

mod ll;
pub mod llvm;
mod lower;

use std::fmt::Display;

use opgen_runtime::text::{self, Source};
use opgen_runtime::{Context, Diagnostic, Result, dialects};

/// Translates a file of MLIR.
///
/// # Errors
///
/// If the file is not valid, or uses something that is not yet implemented.
pub fn translate(source: Source<'_>) -> Result<String> {
    let mut cx = Context::new();
    dialects::register_all(&mut cx);
    cx.register::<llvm::LlvmDialect>();
    let module = text::parse_module(&mut cx, source).map_err(blame_the_translator)?;
    Ok(lower::module(&cx, *module)?.to_string())
}

/// A name that no dialect here defines is likely to be good MLIR all the same.
fn blame_the_translator(error: Diagnostic) -> Diagnostic {
    match error.unknown_name().map(|name| not_yet(format_args!("'{name}'"))) {
        Some(message) => error.with_message(message),
        None => error,
    }
}

fn not_yet(what: impl Display) -> String {
    format!("not yet implemented: {what}")
}
