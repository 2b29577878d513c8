// MLIR's path for the classes of op and clause of the bundled `omp` dialect.

include "mlir/Dialect/OpenMP/OpenMPEnums.td"
include "opgen/dialects/OpenMPBase.td"
