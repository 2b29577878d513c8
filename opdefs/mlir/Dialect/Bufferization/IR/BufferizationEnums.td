// The options of bufferization.

#ifndef OPGEN_MLIR_BUFFERIZATION_ENUMS
#define OPGEN_MLIR_BUFFERIZATION_ENUMS

include "mlir/IR/EnumAttr.td"

// Which layout the memref that replaces a tensor gets.
let cppNamespace = "::mlir::bufferization" in
def LayoutMapOption : I32EnumAttr<"LayoutMapOption", "option for map layout", [
    I32EnumAttrCase<"InferLayoutMap", 0>, I32EnumAttrCase<"IdentityLayoutMap", 1>,
    I32EnumAttrCase<"FullyDynamicLayoutMap", 2>]>;

#endif // OPGEN_MLIR_BUFFERIZATION_ENUMS
