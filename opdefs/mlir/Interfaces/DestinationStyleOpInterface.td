// Ops that are told where their results go.

#ifndef OPGEN_DESTINATION_STYLE_OP_INTERFACE
#define OPGEN_DESTINATION_STYLE_OP_INTERFACE

include "mlir/IR/OpBase.td"

let description = [{
  An op some of whose operands, the inits, are destinations. It writes to an init that is a memref.
  For one that is a tensor it has a result of the same type.
}] in
def DestinationStyleOpInterface : OpInterface<"DestinationStyleOpInterface">,
    _Verified<withRegions = true>, _Core<["getDpsInitsMutable"]>;

#endif // OPGEN_DESTINATION_STYLE_OP_INTERFACE
