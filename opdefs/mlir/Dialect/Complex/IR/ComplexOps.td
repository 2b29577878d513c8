// MLIR's path to the `complex` dialect, and the names that have no prefix there.

#ifndef OPGEN_MLIR_COMPLEXOPS
#define OPGEN_MLIR_COMPLEXOPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "opgen/dialects/Complex.td"

defvar AbsOp = Complex_AbsOp;
defvar AddOp = Complex_AddOp;
defvar AngleOp = Complex_AngleOp;
defvar Atan2Op = Complex_Atan2Op;
defvar BitcastOp = Complex_BitcastOp;
defvar ConjOp = Complex_ConjOp;
defvar ConstantOp = Complex_ConstantOp;
defvar CosOp = Complex_CosOp;
defvar CreateOp = Complex_CreateOp;
defvar DivOp = Complex_DivOp;
defvar EqualOp = Complex_EqualOp;
defvar ExpOp = Complex_ExpOp;
defvar Expm1Op = Complex_Expm1Op;
defvar ImOp = Complex_ImOp;
defvar LogOp = Complex_LogOp;
defvar Log1pOp = Complex_Log1pOp;
defvar MulOp = Complex_MulOp;
defvar NegOp = Complex_NegOp;
defvar NotEqualOp = Complex_NotEqualOp;
defvar PowOp = Complex_PowOp;
defvar PowiOp = Complex_PowiOp;
defvar ReOp = Complex_ReOp;
defvar RsqrtOp = Complex_RsqrtOp;
defvar SignOp = Complex_SignOp;
defvar SinOp = Complex_SinOp;
defvar SqrtOp = Complex_SqrtOp;
defvar SubOp = Complex_SubOp;
defvar TanOp = Complex_TanOp;
defvar TanhOp = Complex_TanhOp;

#endif // OPGEN_MLIR_COMPLEXOPS
