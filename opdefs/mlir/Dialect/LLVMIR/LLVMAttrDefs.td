// The attributes of the bundled `llvm` dialect.

#ifndef OPGEN_MLIR_LLVM_ATTR_DEFS
#define OPGEN_MLIR_LLVM_ATTR_DEFS

include "mlir/Dialect/LLVMIR/LLVMEnums.td"
include "mlir/Dialect/LLVMIR/LLVMInterfaces.td"

#endif // OPGEN_MLIR_LLVM_ATTR_DEFS
