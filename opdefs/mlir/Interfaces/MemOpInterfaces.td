// Casts between memory spaces, and moving them later in a program.

#ifndef OPGEN_MEM_OP_INTERFACES
#define OPGEN_MEM_OP_INTERFACES

include "mlir/IR/OpBase.td"

let description = "An op that gives the same pointer in another memory space." in
def MemorySpaceCastOpInterface : OpInterface<"MemorySpaceCastOpInterface">, _Verified,
    _Core<["getSourcePtr", "getTargetPtr", "isSourcePromotable", "isValidMemorySpaceCast",
           "cloneMemorySpaceCastOp"]>;

let description = "An op that can take the source of such a cast in place of its result." in
def MemorySpaceCastConsumerOpInterface : OpInterface<"MemorySpaceCastConsumerOpInterface">,
    _Core<["bubbleDownCasts"]>;

#endif // OPGEN_MEM_OP_INTERFACES
