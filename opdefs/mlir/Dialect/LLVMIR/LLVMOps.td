// The ops of the bundled `llvm` dialect, but for the intrinsics.

#ifndef OPGEN_MLIR_LLVM_OPS
#define OPGEN_MLIR_LLVM_OPS

include "mlir/Dialect/LLVMIR/LLVMTypes.td"
include "mlir/Interfaces/ViewLikeInterface.td"
include "opgen/dialects/llvm/Globals.td"
include "opgen/dialects/llvm/Instructions.td"

#endif // OPGEN_MLIR_LLVM_OPS
