// MLIR's path for the types of the bundled `shape` dialect.

include "opgen/dialects/ShapeBase.td"
