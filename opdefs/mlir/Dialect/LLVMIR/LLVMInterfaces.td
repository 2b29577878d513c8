// The interfaces of the bundled `llvm` dialect.

#ifndef OPGEN_MLIR_LLVM_INTERFACES
#define OPGEN_MLIR_LLVM_INTERFACES

include "mlir/Interfaces/DataLayoutInterfaces.td"
include "opgen/dialects/llvm/Base.td"

// These only mark a definition. Nothing in opgen asks for them.
let cppNamespace = "::mlir::LLVM" in {
  foreach name = ["IntegerOverflowFlags", "ExactFlag", "DisjointFlag", "NonNegFlag",
                  "FPExceptionBehaviorOp", "RoundingModeOp", "OneToOneIntrinsicOp"] in
    def name # Interface : OpInterface<name # "Interface">;

  def LLVM_PointerElementTypeInterface : TypeInterface<"PointerElementTypeInterface">;

  foreach name = ["DIRecursiveTypeAttr", "LLVMAddrSpaceAttr", "TargetAttr"] in
    def LLVM_ # name # Interface : AttrInterface<name # "Interface">;
}

#endif // OPGEN_MLIR_LLVM_INTERFACES
