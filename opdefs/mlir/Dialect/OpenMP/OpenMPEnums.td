// The enums of the bundled `omp` dialect, with MLIR's names for their cases.

#ifndef OPGEN_MLIR_OPENMP_ENUMS
#define OPGEN_MLIR_OPENMP_ENUMS

include "mlir/Dialect/OpenMP/OmpCommon.td"

defm Capture : _NamedI32Cases<VariableCaptureKind, _Spellings<VariableCaptureKind>.all>;
defm CaptureClause : _NamedI32Cases<DeclareTargetCaptureClause, ["None", "To", "Link", "Enter"]>;
defm ClauseDepend : _NamedI32Cases<ClauseDepend, ["Source", "Sink"]>;
defm ClauseTaskDepend
    : _NamedI32Cases<ClauseTaskDepend, ["In", "Out", "InOut", "MutexInOutSet", "InOutSet"]>;
defm DataSharingType : _NamedI32Cases<DataSharingClauseType, ["Private", "FirstPrivate"]>;
defm DeviceType : _NamedI32Cases<DeclareTargetDeviceType, ["Any", "Host", "NoHost"]>;
defm OMP_OrderMod : _NamedI32Cases<OrderModifier, ["Reproducible", "Unconstrained"]>;
defm OpenMP_ScheduleMod
    : _NamedI32Cases<ScheduleModifier, ["None", "Monotonic", "Nonmonotonic", "Simd"]>;
defm ReductionModifier : _NamedI32Cases<ReductionModifier, ["Default", "Inscan", "Task"]>;

defm ClauseMapFlags : _NamedBits<ClauseMapFlags, "None", [
    "Storage", "To", "From", "Always", "Delete", "ReturnParam", "Private", "Literal", "Implicit",
    "Close", "Present", "OMPXHold", "Attach", "AttachAlways", "AttachNone", "AttachAuto", "RefPtr",
    "RefPtee", "RefPtrPtee", "IsDevicePtr"]>;
defm ClauseRequires : _NamedBits<ClauseRequires, "None", [
    "ReverseOffload", "UnifiedAddress", "UnifiedSharedMemory", "DynamicAllocators"]>;
defm TargetRegionFlags
    : _NamedBits<TargetRegionFlags, "None", ["Generic", "Spmd", "TripCount", "NoLoop"]>;

#endif // OPGEN_MLIR_OPENMP_ENUMS
