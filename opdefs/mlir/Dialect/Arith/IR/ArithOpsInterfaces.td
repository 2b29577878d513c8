// Ops that carry one of the attributes of `arith` that modify a computation.

#ifndef OPGEN_MLIR_ARITH_OPS_INTERFACES
#define OPGEN_MLIR_ARITH_OPS_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::arith" in {
  let description = "An op with fast-math flags." in
  def ArithFastMathInterface : OpInterface<"ArithFastMathInterface">,
      _Core<[], ["getFastMathFlagsAttr", "getFastMathAttrName"]>;

  let description = "An op with flags that say which overflow gives poison." in
  def ArithIntegerOverflowFlagsInterface : OpInterface<"ArithIntegerOverflowFlagsInterface">,
      _Core<[], ["getOverflowAttr", "getIntegerOverflowAttrName", "hasNoSignedWrap",
                 "hasNoUnsignedWrap"]>;

  let description = "An op with a rounding mode." in
  def ArithRoundingModeInterface : OpInterface<"ArithRoundingModeInterface">,
      _Core<[], ["getRoundingModeAttr", "getRoundingModeAttrName"]>;
}

#endif // OPGEN_MLIR_ARITH_OPS_INTERFACES
