// Loops.

#ifndef OPGEN_LOOP_LIKE_INTERFACE
#define OPGEN_LOOP_LIKE_INTERFACE

include "mlir/IR/OpBase.td"

let description = "An op that runs regions repeatedly, and may carry values between iterations." in
def LoopLikeOpInterface : OpInterface<"LoopLikeOpInterface">, _Verified<withRegions = true>,
    _Core<["getLoopRegions"],
          ["getLoopInductionVars", "getLoopLowerBounds", "getLoopUpperBounds", "getLoopSteps",
           "getStaticTripCount", "getInitsMutable", "getRegionIterArgs", "getYieldedValuesMutable",
           "getLoopResults", "isDefinedOutsideOfLoop", "moveOutOfLoop", "promoteIfSingleIteration",
           "replaceWithAdditionalYields"]>;

// The iterations may run at the same time.
def HasParallelRegion : NativeOpTrait<"HasParallelRegion">;

#endif // OPGEN_LOOP_LIKE_INTERFACE
