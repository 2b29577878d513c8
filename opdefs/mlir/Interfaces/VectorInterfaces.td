// Ops on vectors.

#ifndef OPGEN_VECTOR_INTERFACES
#define OPGEN_VECTOR_INTERFACES

include "mlir/IR/OpBase.td"

let description = "An op that can be replaced by several on smaller vectors." in
def VectorUnrollOpInterface : OpInterface<"VectorUnrollOpInterface">,
    _Core<[], ["getShapeForUnroll"]>;

let description = "An op that moves a vector to or from a slice of a memref or a tensor." in
def VectorTransferOpInterface : OpInterface<"VectorTransferOpInterface">,
    _Core<["getVector", "getVectorType", "getBase", "getIndices", "getMask", "getInBounds",
           "getInBoundsAttrName", "getPermutationMap", "getPermutationMapAttrName"]>;

#endif // OPGEN_VECTOR_INTERFACES
