// MLIR's path for the device mappings of the bundled `scf` dialect.

include "opgen/dialects/SCFMapping.td"
