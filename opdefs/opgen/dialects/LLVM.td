// The `llvm` dialect.

#ifndef OPGEN_LLVM
#define OPGEN_LLVM

include "opgen/dialects/llvm/Instructions.td"
include "opgen/dialects/llvm/ControlFlow.td"
include "opgen/dialects/llvm/Globals.td"
include "opgen/dialects/llvm/Intrinsics.td"
include "opgen/dialects/llvm/VectorIntrinsics.td"

#endif // OPGEN_LLVM
