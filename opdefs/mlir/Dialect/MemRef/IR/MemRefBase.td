// MLIR's path to the `memref` dialect.

include "opgen/dialects/MemRefBase.td"
