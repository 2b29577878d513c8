// From tensors to buffers.

#ifndef OPGEN_MLIR_BUFFERIZABLE_OP_INTERFACE
#define OPGEN_MLIR_BUFFERIZABLE_OP_INTERFACE

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::bufferization",
    description = "An op on tensors that can be rewritten as ops on memory." in
def BufferizableOpInterface : OpInterface<"BufferizableOpInterface">, _Core<[], [
    // What it will do to memory.
    "bufferizesToAllocation", "bufferizesToMemoryRead", "bufferizesToMemoryWrite",
    "bufferizesToElementwiseAccess", "resultBufferizesToMemoryWrite", "hasTensorSemantics",
    // Which tensors can share a buffer.
    "getAliasingValues", "getAliasingOpOperands", "mustBufferizeInPlace", "isWritable",
    "isNotConflicting", "verifyAnalysis",
    // How its regions run.
    "isRepetitiveRegion", "isParallelRegion", "supportsUnstructuredControlFlow",
    // The rewriting.
    "resolveConflicts", "getBufferType", "bufferize"]>;

#endif // OPGEN_MLIR_BUFFERIZABLE_OP_INTERFACE
