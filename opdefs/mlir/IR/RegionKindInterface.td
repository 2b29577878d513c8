// Graph regions, in which a value may be used before it is defined.

#ifndef OPGEN_REGION_KIND_INTERFACE
#define OPGEN_REGION_KIND_INTERFACE

include "mlir/IR/OpBase.td"

let description = "Says which of an op's regions are graphs, and which obey dominance." in
def RegionKindInterface : OpInterface<"RegionKindInterface">,
    _Core<["getRegionKind"], ["hasSSADominance"]>;

def HasOnlyGraphRegion : NativeOpTrait<"HasOnlyGraphRegion">;

// The regions are like a module's body: one block of ops in any order.
def GraphRegionNoTerminator
    : TraitList<[NoTerminator, SingleBlock, RegionKindInterface, HasOnlyGraphRegion]>;

#endif // OPGEN_REGION_KIND_INTERFACE
