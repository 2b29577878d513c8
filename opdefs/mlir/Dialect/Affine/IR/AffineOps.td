// MLIR's path to the `affine` dialect.

include "mlir/Dialect/Affine/IR/AffineMemoryOpInterfaces.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "opgen/dialects/Affine.td"
