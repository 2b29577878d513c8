//! Translates OpenMP IR to LLVM IR text that calls libomp.

use opgen_runtime::lowering::{ConvertToLlvm, ScfToCf};
use opgen_runtime::pass::{PassManager, Pipeline};
use opgen_runtime::passes::ReconcileUnrealizedCasts;
use opgen_runtime::text::{self, Source};
use opgen_runtime::{Context, Result, dialects, translate};

/// Translates a file of MLIR.
///
/// # Errors
///
/// If the file is not valid, or uses something that is not implemented.
pub fn translate(source: Source<'_>) -> Result<String> {
    let mut cx = Context::new();
    dialects::register_all(&mut cx);
    let module = text::parse_module(&mut cx, source)?;

    let mut pipeline = Pipeline::new();
    pipeline
        .add(ScfToCf::default())
        .add(ConvertToLlvm::default())
        .add(ReconcileUnrealizedCasts::default());
    PassManager::new(pipeline).run(&mut cx, module)?;

    translate::to_llvm_ir(&cx, module)
}
