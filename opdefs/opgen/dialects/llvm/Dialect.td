// The record of the `llvm` dialect.

#ifndef OPGEN_LLVM_DIALECT
#define OPGEN_LLVM_DIALECT

include "mlir/IR/OpBase.td"
include "opgen/Rust.td"

def LLVM_Dialect : Dialect, RustInitializer<[{ crate::dialects::llvm::initialize(cx); }]> {
  let name = "llvm";
  let cppNamespace = "::mlir::LLVM";
  let summary = "LLVM IR, with block arguments in place of `phi` and ops in place of constants";
  let hasConstantMaterializer = true;
  let hasOperationAttrVerify = true;
  let hasRegionArgAttrVerify = true;
  let hasRegionResultAttrVerify = true;
  let useDefaultAttributePrinterParser = true;
  let useDefaultTypePrinterParser = true;
}

#endif // OPGEN_LLVM_DIALECT
