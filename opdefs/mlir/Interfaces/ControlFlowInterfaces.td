// How control and values pass between blocks, and between an op and its regions.

#ifndef OPGEN_CONTROL_FLOW_INTERFACES
#define OPGEN_CONTROL_FLOW_INTERFACES

include "mlir/IR/OpBase.td"

let description = "A terminator that passes operands to the arguments of its successors." in
def BranchOpInterface : OpInterface<"BranchOpInterface">, _Verified,
    _Core<["getSuccessorOperands"],
          ["getSuccessorBlockArgument", "getSuccessorForOperands", "areTypesCompatible"]>;

let description = "An op that says where control goes on entering it and on leaving each region." in
def RegionBranchOpInterface : OpInterface<"RegionBranchOpInterface">, _Verified<withRegions = true>,
    _Core<["getSuccessorRegions"],
          ["getEntrySuccessorOperands", "getEntrySuccessorRegions", "getPredecessors",
           "getPredecessorValues", "getRegionInvocationBounds", "areTypesCompatible"]>;

let description = "A terminator that passes operands to the region or results that come next." in
def RegionBranchTerminatorOpInterface : OpInterface<"RegionBranchTerminatorOpInterface">,
    _Core<["getMutableSuccessorOperands"], ["getSuccessorRegions"]>;

// Such a terminator, which passes all its operands.
def ReturnLike : TraitList<[DeclareOpInterfaceMethods<RegionBranchTerminatorOpInterface>,
                            NativeOpTrait<"ReturnLike">]>;

let description = "An op whose result is one of two values, chosen by a condition." in
def SelectLikeOpInterface : OpInterface<"SelectLikeOpInterface">,
    _Core<["getCondition", "getTrueValue", "getFalseValue"]>;

let description = "A branch whose `branch_weights` say how likely each successor is." in
def WeightedBranchOpInterface : OpInterface<"WeightedBranchOpInterface">, _Verified,
    _Core<[], ["getWeights", "setWeights"]>;

let description = "An op whose `region_weights` say how likely each region is to run." in
def WeightedRegionBranchOpInterface : OpInterface<"WeightedRegionBranchOpInterface">, _Verified,
    _Core<[], ["getWeights", "setWeights"]>;

#endif // OPGEN_CONTROL_FLOW_INTERFACES
