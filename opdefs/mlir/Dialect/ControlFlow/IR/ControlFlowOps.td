// The bundled `cf` dialect, with MLIR's names for its ops.

#ifndef OPGEN_MLIR_CONTROL_FLOW_OPS
#define OPGEN_MLIR_CONTROL_FLOW_OPS

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "opgen/dialects/ControlFlow.td"

defvar AssertOp = CF_AssertOp;
defvar BranchOp = CF_BranchOp;
defvar CondBranchOp = CF_CondBranchOp;
defvar SwitchOp = CF_SwitchOp;

#endif // OPGEN_MLIR_CONTROL_FLOW_OPS
