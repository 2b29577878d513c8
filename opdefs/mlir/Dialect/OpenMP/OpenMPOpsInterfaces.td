// MLIR's path for the op interfaces of the bundled `omp` dialect.

include "opgen/dialects/OpenMPDialect.td"
include "opgen/dialects/OpenMPInterfaces.td"
