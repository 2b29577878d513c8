// The bundled `scf` dialect, with MLIR's names for its ops.

#ifndef OPGEN_MLIR_SCF_OPS
#define OPGEN_MLIR_SCF_OPS

include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/ParallelCombiningOpInterface.td"
include "mlir/Interfaces/ViewLikeInterface.td"
include "opgen/dialects/SCF.td"

defvar ConditionOp = SCF_ConditionOp;
defvar ExecuteRegionOp = SCF_ExecuteRegionOp;
defvar ForOp = SCF_ForOp;
defvar ForallOp = SCF_ForallOp;
defvar IfOp = SCF_IfOp;
defvar InParallelOp = SCF_InParallelOp;
defvar IndexSwitchOp = SCF_IndexSwitchOp;
defvar ParallelOp = SCF_ParallelOp;
defvar ReduceOp = SCF_ReduceOp;
defvar ReduceReturnOp = SCF_ReduceReturnOp;
defvar WhileOp = SCF_WhileOp;
defvar YieldOp = SCF_YieldOp;

#endif // OPGEN_MLIR_SCF_OPS
