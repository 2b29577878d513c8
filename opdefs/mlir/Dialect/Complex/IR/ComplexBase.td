// MLIR's path to the `complex` dialect.

include "opgen/dialects/Complex.td"
