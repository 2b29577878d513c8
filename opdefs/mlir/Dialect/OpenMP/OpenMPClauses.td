// MLIR's path for the clauses of the bundled `omp` dialect.

include "mlir/Dialect/OpenMP/OpenMPEnums.td"
include "mlir/IR/BuiltinAttributes.td"
include "opgen/dialects/OpenMPClauses.td"
