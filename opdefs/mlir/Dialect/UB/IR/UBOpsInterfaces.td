// MLIR's path to the `ub` dialect.

include "opgen/dialects/UB.td"
