// What may stand after a tensor's element type.

#ifndef OPGEN_TENSOR_ENCODING
#define OPGEN_TENSOR_ENCODING

include "mlir/IR/OpBase.td"

let description = "An encoding that checks the shape and the element type of its tensor." in
def VerifiableTensorEncoding : AttrInterface<"VerifiableTensorEncoding">, _Core<["verifyEncoding"]>;

#endif // OPGEN_TENSOR_ENCODING
