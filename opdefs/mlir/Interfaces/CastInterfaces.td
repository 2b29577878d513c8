// Ops that convert values from one type to another.

#ifndef OPGEN_CAST_INTERFACES
#define OPGEN_CAST_INTERFACES

include "mlir/IR/OpBase.td"

let description = "A cast, which is valid if it can convert its operands' types to its results'." in
def CastOpInterface : OpInterface<"CastOpInterface">, _Verified, _Core<["areCastCompatible"]>;

#endif // OPGEN_CAST_INTERFACES
