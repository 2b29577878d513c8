// Marks ops that reach memory through affine subscripts.

#ifndef OPGEN_AFFINE_MEMORY_OP_INTERFACES
#define OPGEN_AFFINE_MEMORY_OP_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::affine" in {
  let description = "An op that reads a memref at affine subscripts." in
  def AffineReadOpInterface : OpInterface<"AffineReadOpInterface">;
  let description = "An op that writes a memref at affine subscripts." in
  def AffineWriteOpInterface : OpInterface<"AffineWriteOpInterface">;
  let description = "An op that has a map of subscripts for each of its memrefs." in
  def AffineMapAccessInterface : OpInterface<"AffineMapAccessInterface">;
}

#endif // OPGEN_AFFINE_MEMORY_OP_INTERFACES
