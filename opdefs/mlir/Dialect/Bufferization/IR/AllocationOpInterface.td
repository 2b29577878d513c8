// Ops that allocate buffers.

#ifndef OPGEN_MLIR_ALLOCATION_OP_INTERFACE
#define OPGEN_MLIR_ALLOCATION_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::bufferization",
    description = "An allocation that can be freed, copied, hoisted or moved to the stack." in
def AllocationOpInterface : OpInterface<"AllocationOpInterface">,
    _Core<[], ["buildDealloc", "buildClone", "getHoistingKind", "buildPromotedAlloc"]>;

#endif // OPGEN_MLIR_ALLOCATION_OP_INTERFACE
