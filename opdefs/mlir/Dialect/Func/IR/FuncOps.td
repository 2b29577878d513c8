// The bundled `func` dialect, with MLIR's names for its ops.

#ifndef OPGEN_MLIR_FUNC_OPS
#define OPGEN_MLIR_FUNC_OPS

include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "opgen/dialects/Func.td"

defvar CallIndirectOp = Func_CallIndirectOp;
defvar CallOp = Func_CallOp;
defvar ConstantOp = Func_ConstantOp;
defvar FuncOp = Func_FuncOp;
defvar ReturnOp = Func_ReturnOp;

#endif // OPGEN_MLIR_FUNC_OPS
