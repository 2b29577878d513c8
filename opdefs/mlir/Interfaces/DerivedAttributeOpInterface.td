// Attributes that are computed from an op, and not stored in it.

#ifndef OPGEN_DERIVED_ATTRIBUTE_OP_INTERFACE
#define OPGEN_DERIVED_ATTRIBUTE_OP_INTERFACE

include "mlir/IR/OpBase.td"

let description = "An op that can give its `DerivedAttr`s as a dictionary." in
def DerivedAttributeOpInterface : OpInterface<"DerivedAttributeOpInterface">,
    _Core<["isDerivedAttribute", "materializeDerivedAttributes"]>;

#endif // OPGEN_DERIVED_ATTRIBUTE_OP_INTERFACE
