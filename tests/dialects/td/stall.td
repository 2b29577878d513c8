// A dialect that builds on one whose hooks are skipped, so that its type is carried as text.

include "mlir/IR/PatternBase.td"
include "shop.td"

def Stall_Dialect : Dialect {
  let name = "stall";
  let useDefaultTypePrinterParser = true;
}

def Stall_StackType : TypeDef<Stall_Dialect, "Stack"> {
  let mnemonic = "stack";
  let parameters = (ins Shop_CrateType:$crate);
  let assemblyFormat = "`<` qualified($crate) `>`";
}

def Stall_ShowOp : Op<Stall_Dialect, "show", [Shop_Priced]> {
  let arguments = (ins Shop_CrateType:$crate);
  let results = (outs Stall_StackType:$stack);
}

def Stall_WrapOp : Op<Stall_Dialect, "wrap"> {
  let arguments = (ins AnyType:$item);
  let results = (outs Stall_StackType:$stack);
}

def Repack : Pat<(Stall_WrapOp $item), (Stall_ShowOp (Shop_PackOp $item))>;
