// The intrinsics of the bundled `llvm` dialect.

#ifndef OPGEN_MLIR_LLVM_INTRINSIC_OPS
#define OPGEN_MLIR_LLVM_INTRINSIC_OPS

include "mlir/Dialect/LLVMIR/LLVMTypes.td"
include "opgen/dialects/llvm/Intrinsics.td"
include "opgen/dialects/llvm/VectorIntrinsics.td"

#endif // OPGEN_MLIR_LLVM_INTRINSIC_OPS
