// MLIR's path to the `memref` dialect, and the names that have no prefix there.

#ifndef OPGEN_MLIR_MEMREFOPS
#define OPGEN_MLIR_MEMREFOPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Interfaces/AlignmentAttrInterface.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/InferStridedMetadataInterface.td"
include "mlir/Interfaces/MemOpInterfaces.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/ShapedOpInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"
include "opgen/dialects/MemRef.td"

defvar AssumeAlignmentOp = MemRef_AssumeAlignmentOp;
defvar AtomicRMWOp = MemRef_AtomicRMWOp;
defvar AtomicYieldOp = MemRef_AtomicYieldOp;
defvar CopyOp = MemRef_CopyOp;
defvar DistinctObjectsOp = MemRef_DistinctObjectsOp;
defvar GenericAtomicRMWOp = MemRef_GenericAtomicRMWOp;
defvar LoadOp = MemRef_LoadOp;
defvar SubViewOp = MemRef_SubViewOp;

#endif // OPGEN_MLIR_MEMREFOPS
