// Ops whose work can be cut into tiles.

#ifndef OPGEN_TILING_INTERFACE
#define OPGEN_TILING_INTERFACE

include "mlir/IR/OpBase.td"

let description = "An op with an iteration space, which can build itself for a tile of that." in
def TilingInterface : OpInterface<"TilingInterface">,
    _Core<[], ["getIterationDomain", "getLoopIteratorTypes", "generateScalarImplementation",
               "getTiledImplementation", "getTiledImplementationFromOperandTiles",
               "getResultTilePosition", "generateResultTileValue",
               "getIterationDomainTileFromOperandTiles", "getIterationDomainTileFromResultTile",
               "isOpFusableWithProducerSlices", "isOpFusableWithConsumerSlice"]>;

let description = "A reduction whose tiles give partial results, which are then merged." in
def PartialReductionOpInterface : OpInterface<"PartialReductionOpInterface", [TilingInterface]>,
    _Core<[], ["generateInitialTensorForPartialReduction", "tileToPartialReduction",
               "getPartialResultTilePosition", "mergeReductions"]>;

#endif // OPGEN_TILING_INTERFACE
