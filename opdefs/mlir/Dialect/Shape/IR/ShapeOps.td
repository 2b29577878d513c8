// MLIR's path for the bundled `shape` dialect.

include "opgen/dialects/Shape.td"
