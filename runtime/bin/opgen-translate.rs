//! Reads MLIR in the `llvm` dialect, as text or bytecode, and writes it as LLVM IR text.

use std::process::ExitCode;

use opgen_runtime::opt::Tool;
use opgen_runtime::{dialects, translate};

fn main() -> ExitCode {
    Tool::new("opgen-translate", dialects::register_all)
        .translation(
            "mlir-to-llvmir",
            "Write the module as LLVM IR",
            translate::verified_to_llvm_ir,
        )
        .main()
}
