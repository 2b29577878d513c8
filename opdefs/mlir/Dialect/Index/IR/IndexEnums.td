// MLIR's path to the `index` dialect.

include "opgen/dialects/Index.td"
