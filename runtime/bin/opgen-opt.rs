//! Reads MLIR text in the bundled dialects, verifies it and prints it.

use std::process::ExitCode;

use opgen_runtime::opt::Tool;

fn main() -> ExitCode {
    Tool::new("opgen-opt", opgen_runtime::dialects::register_all).main()
}
