// The types that bufferization goes from and to.

#ifndef OPGEN_MLIR_BUFFERIZATION_TYPE_INTERFACES
#define OPGEN_MLIR_BUFFERIZATION_TYPE_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::bufferization" in {
  let description = "A type whose values are turned into buffers, as those of a tensor are." in
  def Bufferization_TensorLikeTypeInterface : TypeInterface<"TensorLikeType">,
      _Core<["getBufferType", "verifyCompatibleBufferType"]>;

  let description = "Marks a type of buffer, such as a memref." in
  def Bufferization_BufferLikeTypeInterface : TypeInterface<"BufferLikeType">, _Core;
}

#endif // OPGEN_MLIR_BUFFERIZATION_TYPE_INTERFACES
