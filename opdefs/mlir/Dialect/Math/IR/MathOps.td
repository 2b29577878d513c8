// MLIR's path to the `math` dialect.

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/Interfaces/VectorInterfaces.td"
include "opgen/dialects/Math.td"
