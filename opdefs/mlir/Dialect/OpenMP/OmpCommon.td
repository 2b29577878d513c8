// The enums that the bundled `omp` dialect shares with LLVM's front ends, with MLIR's names for
// their cases: `ProcBindKindclose`.

#ifndef OPGEN_MLIR_OMP_COMMON
#define OPGEN_MLIR_OMP_COMMON

include "opgen/dialects/OpenMPAttributes.td"
include "opgen/prelude/NamedCases.td"

foreach kind = [BindKind, CancellationConstructType, GrainsizeType, MemoryOrderKind, NumTasksType,
                NumThreadsType, OrderKind, ProcBindKind, ScheduleKind]<EnumInfo> in
  defm !cast<string>(kind) : _NamedI32Cases<kind, _Spellings<kind>.all>;

#endif // OPGEN_MLIR_OMP_COMMON
