// Who frees a buffer.

#ifndef OPGEN_MLIR_BUFFER_DEALLOCATION_OP_INTERFACE
#define OPGEN_MLIR_BUFFER_DEALLOCATION_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::bufferization",
    description = "An op that passes on the ownership of buffers in a way of its own." in
def BufferDeallocationOpInterface : OpInterface<"BufferDeallocationOpInterface">,
    _Core<["process"], ["materializeUniqueOwnershipForMemref"]>;

#endif // OPGEN_MLIR_BUFFER_DEALLOCATION_OP_INTERFACE
