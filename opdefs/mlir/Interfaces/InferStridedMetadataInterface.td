// The ranges in which the offsets, sizes and strides of memrefs lie.

#ifndef OPGEN_INFER_STRIDED_METADATA_INTERFACE
#define OPGEN_INFER_STRIDED_METADATA_INTERFACE

include "mlir/IR/OpBase.td"

let description = "An op that bounds the layout of its results, given bounds on its operands." in
def InferStridedMetadataOpInterface : OpInterface<"InferStridedMetadataOpInterface">,
    _Core<["inferStridedMetadataRanges"]>;

#endif // OPGEN_INFER_STRIDED_METADATA_INTERFACE
