// MLIR's path to the `ub` dialect, and the names that have no prefix there.

#ifndef OPGEN_MLIR_UBOPS
#define OPGEN_MLIR_UBOPS

include "opgen/dialects/UB.td"

defvar PoisonAttr = UB_PoisonAttr;
defvar PoisonOp = UB_PoisonOp;
defvar UnreachableOp = UB_UnreachableOp;

#endif // OPGEN_MLIR_UBOPS
