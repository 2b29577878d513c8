// The record of the bundled `llvm` dialect.

#ifndef OPGEN_MLIR_LLVM_DIALECT
#define OPGEN_MLIR_LLVM_DIALECT

include "opgen/dialects/llvm/Dialect.td"

#endif // OPGEN_MLIR_LLVM_DIALECT
