// MLIR's path to the `tensor` dialect.

include "opgen/dialects/Tensor.td"
