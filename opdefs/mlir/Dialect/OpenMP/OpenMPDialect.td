// MLIR's path for the record of the bundled `omp` dialect.

include "opgen/dialects/OpenMPDialect.td"
