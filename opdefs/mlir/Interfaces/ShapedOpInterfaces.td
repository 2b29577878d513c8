// Ops that ask about shaped values.

#ifndef OPGEN_SHAPED_OP_INTERFACES
#define OPGEN_SHAPED_OP_INTERFACES

include "mlir/IR/OpBase.td"

let description = "An op whose one result is the size of a dimension of a shaped value." in
def ShapedDimOpInterface : OpInterface<"ShapedDimOpInterface">, _Verified,
    _Core<["getShapedValue", "getDimension"]>;

#endif // OPGEN_SHAPED_OP_INTERFACES
