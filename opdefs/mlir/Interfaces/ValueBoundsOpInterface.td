// Affine bounds on indices and sizes.

#ifndef OPGEN_VALUE_BOUNDS_OP_INTERFACE
#define OPGEN_VALUE_BOUNDS_OP_INTERFACE

include "mlir/IR/OpBase.td"

let description = "An op that bounds the indices and the sizes that it defines by other values." in
def ValueBoundsOpInterface : OpInterface<"ValueBoundsOpInterface">,
    _Core<[], ["populateBoundsForIndexValue", "populateBoundsForShapedValueDim"]>;

#endif // OPGEN_VALUE_BOUNDS_OP_INTERFACE
