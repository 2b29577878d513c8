// Ops that stand for a nest of loops over their operands.

#ifndef OPGEN_INDEXING_MAP_OP_INTERFACE
#define OPGEN_INDEXING_MAP_OP_INTERFACE

include "mlir/IR/OpBase.td"

let description = "An op with an affine map for each operand, from loop counters to indices." in
def IndexingMapOpInterface : OpInterface<"IndexingMapOpInterface">,
    _Core<["getIndexingMaps"],
          ["getIndexingMapsArray", "getMatchingIndexingMap", "getLoopsToShapesMap",
           "getShapesToLoopsMap", "getStaticOperandShape", "getStaticLoopRanges"]>;

#endif // OPGEN_INDEXING_MAP_OP_INTERFACE
