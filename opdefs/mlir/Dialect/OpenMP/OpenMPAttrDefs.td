// MLIR's path for the attributes of the bundled `omp` dialect.

include "mlir/Dialect/OpenMP/OpenMPEnums.td"
include "opgen/dialects/OpenMPInterfaces.td"
