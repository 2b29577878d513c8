// Ops that say how the memory they touch is aligned.

#ifndef OPGEN_ALIGNMENT_ATTR_INTERFACE
#define OPGEN_ALIGNMENT_ATTR_INTERFACE

include "mlir/IR/OpBase.td"

let description = "An op with an optional `alignment`, in bytes." in
def AlignmentAttrOpInterface : OpInterface<"AlignmentAttrOpInterface">,
    _Core<[], ["getMaybeAlign"]>;

#endif // OPGEN_ALIGNMENT_ATTR_INTERFACE
