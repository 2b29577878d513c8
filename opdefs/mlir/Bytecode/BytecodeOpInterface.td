// Ops with an encoding of their own in bytecode.

#ifndef OPGEN_BYTECODE_OP_INTERFACE
#define OPGEN_BYTECODE_OP_INTERFACE

include "mlir/IR/OpBase.td"

let description = "An op that reads and writes its properties." in
def BytecodeOpInterface : OpInterface<"BytecodeOpInterface">,
    _Core<["readProperties", "writeProperties"]>;

#endif // OPGEN_BYTECODE_OP_INTERFACE
