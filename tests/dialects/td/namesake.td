// A user's own `llvm`, which has only the name of a type in common with the bundled one.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Own_Dialect : Dialect {
  let name = "llvm";
  let cppNamespace = "::mlir::LLVM";
  let useDefaultTypePrinterParser = true;
}

def Own_Pointer : TypeDef<Own_Dialect, "Pointer"> { let mnemonic = "ptr"; }

def Own_NullOp : Op<Own_Dialect, "null"> {
  let results = (outs Own_Pointer:$pointer);
  let assemblyFormat = "attr-dict";
}
