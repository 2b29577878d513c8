include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

def Calc_Dialect : Dialect { let name = "calc"; }

def ClampOp : Op<Calc_Dialect, "clamp", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins I32:$value, I32:$low, I32:$high);
  let results = (outs I32:$result);
  let assemblyFormat = "$value `between` $low `and` $high attr-dict";
}

def LowerClamp : Pat<(ClampOp $x, $low, $high), (Arith_MinSIOp (Arith_MaxSIOp $x, $low), $high)>;
