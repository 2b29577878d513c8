// Checks that have to wait until a program runs.

#ifndef OPGEN_RUNTIME_VERIFIABLE_OP_INTERFACE
#define OPGEN_RUNTIME_VERIFIABLE_OP_INTERFACE

include "mlir/IR/OpBase.td"

let description = "An op that can build IR which asserts its preconditions." in
def RuntimeVerifiableOpInterface : OpInterface<"RuntimeVerifiableOpInterface">,
    _Core<["generateRuntimeVerification"]>;

#endif // OPGEN_RUNTIME_VERIFIABLE_OP_INTERFACE
