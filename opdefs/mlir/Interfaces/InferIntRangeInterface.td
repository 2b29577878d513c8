// The ranges in which integers lie.

#ifndef OPGEN_INFER_INT_RANGE_INTERFACE
#define OPGEN_INFER_INT_RANGE_INTERFACE

include "mlir/IR/OpBase.td"

let description = "An op that bounds its integer results, given bounds on its operands." in
def InferIntRangeInterface : OpInterface<"InferIntRangeInterface">,
    _Core<[], ["inferResultRanges", "inferResultRangesFromOptional"]>;

#endif // OPGEN_INFER_INT_RANGE_INTERFACE
