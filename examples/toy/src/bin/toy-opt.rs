//! Reads MLIR text in the dialect, verifies it and prints it.

use std::process::ExitCode;

use opgen_runtime::opt::Tool;

fn main() -> ExitCode {
    Tool::new("toy-opt", |cx| cx.register::<toy::ToyDialect>())
        .with_passes(toy::passes::register)
        .main()
}
