// A dialect that checks its attributes on the ops of others. It is only loaded.

include "mlir/IR/OpBase.td"

def Marks_Dialect : Dialect {
  let name = "marks";
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
}

def PlainOp : Op<Marks_Dialect, "plain"> {
  let assemblyFormat = "attr-dict";
}
