// The types of the bundled `llvm` dialect.

#ifndef OPGEN_MLIR_LLVM_TYPES
#define OPGEN_MLIR_LLVM_TYPES

include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"

#endif // OPGEN_MLIR_LLVM_TYPES
