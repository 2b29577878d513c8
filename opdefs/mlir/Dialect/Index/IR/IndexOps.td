// MLIR's path to the `index` dialect.

include "mlir/Interfaces/InferIntRangeInterface.td"
include "opgen/dialects/Index.td"
