// MLIR's path to the `math` dialect.

include "opgen/dialects/Math.td"
