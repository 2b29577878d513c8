// A dialect that takes part in the lowering to `llvm`, and in the translation.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Tally_Dialect : Dialect {
  let name = "tally";
  let cppNamespace = "::tally";
  let useDefaultTypePrinterParser = 1;
}

def Count : TypeDef<Tally_Dialect, "Count"> {
  let mnemonic = "count";
}

def TwiceOp : Op<Tally_Dialect, "twice"> {
  let arguments = (ins Count:$input);
  let results = (outs Count:$result);
  let assemblyFormat = "$input attr-dict";
}

def SquareOp : Op<Tally_Dialect, "square"> {
  let arguments = (ins I32:$input);
  let results = (outs I32:$result);
  let assemblyFormat = "$input attr-dict";
}
