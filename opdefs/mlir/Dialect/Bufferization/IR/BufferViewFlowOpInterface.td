// Which buffers may be views of which.

#ifndef OPGEN_MLIR_BUFFER_VIEW_FLOW_OP_INTERFACE
#define OPGEN_MLIR_BUFFER_VIEW_FLOW_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::bufferization",
    description = "An op that says from which buffers those that it defines may come." in
def BufferViewFlowOpInterface : OpInterface<"BufferViewFlowOpInterface">,
    _Core<["populateDependencies"], ["mayBeTerminalBuffer"]>;

#endif // OPGEN_MLIR_BUFFER_VIEW_FLOW_OP_INTERFACE
