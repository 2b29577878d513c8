//! The compiler, from its messages to the programs that it makes.

mod mistakes;
mod running;
mod stages;

use std::fs;

use opgen_runtime::opt::Outcome;
use opgen_runtime::text::Source;

fn read(path: &str) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn gridc(flags: &[&str], name: &str, text: &str) -> Outcome {
    grid::compiler().run(flags, Source::new(name, text))
}

/// What the compiler writes for the file at `path`, of which it must have nothing to say.
fn compile(flags: &[&str], path: &str) -> String {
    let Outcome { success, output, diagnostics, .. } = gridc(flags, path, &read(path));
    assert!(success && diagnostics.is_empty(), "{path}: {diagnostics}");
    output
}
