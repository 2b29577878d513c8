// The enums and attributes of the `omp` dialect. The summaries appear in diagnostics.

#ifndef OPGEN_OPENMP_ATTRIBUTES
#define OPGEN_OPENMP_ATTRIBUTES

include "mlir/IR/EnumAttr.td"
include "opgen/dialects/OpenMPDialect.td"

let cppNamespace = "::mlir::omp", genSpecializedAttr = false in {
  class OpenMP_I32EnumAttr<string name, string summary, list<I32EnumAttrCase> cases>
      : I32EnumAttr<name, summary, cases>;
  class OpenMP_BitEnumAttr<string name, string summary, list<BitEnumAttrCaseBase> cases>
      : I32BitEnumAttr<name, summary, cases>;
}

// Cases that count up from `first`, and are spelled in lower case.
class OpenMP_Keywords<string name, string summary, list<string> symbols, int first = 0>
    : OpenMP_I32EnumAttr<name, summary, !foreach(i, !range(symbols),
          I32EnumAttrCase<symbols[i], !add(first, i), !tolower(symbols[i])>)>;

// `none`, and then one flag for each bit from the lowest.
class OpenMP_Flags<string name, string summary, list<string> symbols>
    : OpenMP_BitEnumAttr<name, summary, !listconcat(
          [I32BitEnumAttrCaseNone<"none">]<BitEnumAttrCaseBase>,
          !foreach(i, !range(symbols), I32BitEnumAttrCaseBit<symbols[i], i>))>;

class OpenMP_EnumAttr<EnumAttrInfo enumInfo, string name>
    : EnumAttr<OpenMP_Dialect, enumInfo, name>;

class OpenMP_ParenthesizedEnumAttr<EnumAttrInfo enumInfo, string name>
    : OpenMP_EnumAttr<enumInfo, name> {
  let assemblyFormat = "`(` $value `)`";
}

class OpenMP_Attr<string name, string attrMnemonic, list<Trait> traits = [],
                  string baseCppClass = "::mlir::Attribute">
    : AttrDef<OpenMP_Dialect, name, traits, baseCppClass> {
  let mnemonic = attrMnemonic;
}

//--- Threads and loops ----------------------------------------------------------------------------

def BindKind
    : OpenMP_Keywords<"ClauseBindKind", "BindKind Clause", ["Parallel", "Teams", "Thread"]>;
def BindKindAttr : OpenMP_EnumAttr<BindKind, "bindkind">;

def NumThreadsType : OpenMP_Keywords<"ClauseNumThreadsType", "NumThreadsType Clause", ["Strict"]>;
def NumThreadsTypeAttr : OpenMP_EnumAttr<NumThreadsType, "numthreadstype">;

def OrderKind : OpenMP_Keywords<"ClauseOrderKind", "OrderKind Clause", ["Concurrent"], first = 1>;
def OrderKindAttr : OpenMP_EnumAttr<OrderKind, "orderkind">;

def OrderModifier
    : OpenMP_Keywords<"OrderModifier", "OpenMP Order Modifier", ["reproducible", "unconstrained"]>;
def OrderModifierAttr : OpenMP_EnumAttr<OrderModifier, "order_mod">;

def ProcBindKind : OpenMP_Keywords<"ClauseProcBindKind", "ProcBindKind Clause",
                                   ["Primary", "Master", "Close", "Spread"]>;
def ProcBindKindAttr : OpenMP_EnumAttr<ProcBindKind, "procbindkind">;

def ScheduleKind : OpenMP_Keywords<"ClauseScheduleKind", "ScheduleKind Clause",
    ["Static", "Dynamic", "Guided", "Auto", "Runtime", "Distribute"]>;
def ScheduleKindAttr : OpenMP_EnumAttr<ScheduleKind, "schedulekind">;

def ScheduleModifier : OpenMP_Keywords<"ScheduleModifier", "OpenMP Schedule Modifier",
                                       ["none", "monotonic", "nonmonotonic", "simd"]>;
def ScheduleModifierAttr : OpenMP_EnumAttr<ScheduleModifier, "sched_mod">;

//--- Data sharing ---------------------------------------------------------------------------------

def DataSharingClauseType : OpenMP_Keywords<"DataSharingClauseType",
    "Type of a data-sharing clause", ["Private", "FirstPrivate"]>;
def DataSharingClauseTypeAttr : OpenMP_EnumAttr<DataSharingClauseType, "data_sharing_type"> {
  let assemblyFormat = "`{` `type` `=` $value `}`";
}

def ReductionModifier
    : OpenMP_Keywords<"ReductionModifier", "reduction modifier", ["defaultmod", "inscan", "task"]>;
def ReductionModifierAttr : OpenMP_ParenthesizedEnumAttr<ReductionModifier, "reduction_modifier">;

//--- Tasks ----------------------------------------------------------------------------------------

def ClauseTaskDepend : OpenMP_Keywords<"ClauseTaskDepend",
    "depend clause in a target or task construct",
    !foreach(kind, ["in", "out", "inout", "mutexinoutset", "inoutset"], "taskdepend" # kind)>;
def ClauseTaskDependAttr : OpenMP_ParenthesizedEnumAttr<ClauseTaskDepend, "clause_task_depend">;
let constBuilderCall = ? in
def TaskDependArrayAttr
    : TypedArrayAttrBase<ClauseTaskDependAttr, ClauseTaskDepend.summary # " array">;

def GrainsizeType : OpenMP_Keywords<"ClauseGrainsizeType", "GrainsizeType Clause", ["Strict"]>;
def GrainsizeTypeAttr : OpenMP_EnumAttr<GrainsizeType, "grainsizetype">;

def NumTasksType : OpenMP_Keywords<"ClauseNumTasksType", "NumTasksType Clause", ["Strict"]>;
def NumTasksTypeAttr : OpenMP_EnumAttr<NumTasksType, "numtaskstype">;

//--- Synchronization ------------------------------------------------------------------------------

def CancellationConstructType : OpenMP_Keywords<"ClauseCancellationConstructType",
    "CancellationConstructType Clause", ["Parallel", "Loop", "Sections", "Taskgroup"]>;
def CancellationConstructTypeAttr
    : OpenMP_EnumAttr<CancellationConstructType, "cancellationconstructtype">;

def ClauseDepend : OpenMP_Keywords<"ClauseDepend", "depend clause", ["dependsource", "dependsink"]>;
def ClauseDependAttr : OpenMP_ParenthesizedEnumAttr<ClauseDepend, "clause_depend">;

def MemoryOrderKind : OpenMP_Keywords<"ClauseMemoryOrderKind", "MemoryOrderKind Clause",
                                      ["Seq_cst", "Acq_rel", "Acquire", "Release", "Relaxed"]>;
def MemoryOrderKindAttr : OpenMP_EnumAttr<MemoryOrderKind, "memoryorderkind">;

def AtomicControlAttr : OpenMP_Attr<"AtomicControl", "atomic_control"> {
  let description = [{
    What a back end may assume when it picks an instruction for `omp.atomic.update`: that denormal
    numbers need no care, and whether the address may be in fine-grained or in remote memory.
  }];
  let parameters = (ins DefaultValuedParameter<"bool", "false">:$ignore_denormal_mode,
                        DefaultValuedParameter<"bool", "false">:$fine_grained_memory,
                        DefaultValuedParameter<"bool", "false">:$remote_memory);
  let assemblyFormat = "`<` struct(params) `>`";
}

//--- Devices --------------------------------------------------------------------------------------

// `storage` is the map type that OpenMP calls `alloc` on entry and `release` on exit.
def ClauseMapFlags : OpenMP_Flags<"ClauseMapFlags", "Map types and modifiers tied to data maps", [
    "storage", "to", "from", "always", "del", "return_param", "priv", "literal", "implicit",
    "close", "present", "ompx_hold", "attach", "attach_always", "attach_none", "attach_auto",
    "ref_ptr", "ref_ptee", "ref_ptr_ptee", "is_device_ptr"]>;
def ClauseMapFlagsAttr : OpenMP_EnumAttr<ClauseMapFlags, "clause_map_flags">;

def VariableCaptureKind : OpenMP_I32EnumAttr<"VariableCaptureKind", "variable capture kind", [
    I32EnumAttrCase<"This", 0>, I32EnumAttrCase<"ByRef", 1>, I32EnumAttrCase<"ByCopy", 2>,
    I32EnumAttrCase<"VLAType", 3>]>;
def VariableCaptureKindAttr
    : OpenMP_ParenthesizedEnumAttr<VariableCaptureKind, "variable_capture_kind">;

def TargetRegionFlags : OpenMP_Flags<"TargetRegionFlags", "how the kernel of an `omp.target` runs",
                                     ["generic", "spmd", "trip_count", "no_loop"]>;

def ClauseRequires : OpenMP_Flags<"ClauseRequires", "requires clauses",
    ["reverse_offload", "unified_address", "unified_shared_memory", "dynamic_allocators"]>;
def ClauseRequiresAttr : OpenMP_EnumAttr<ClauseRequires, "clause_requires">;

def DeclareTargetCaptureClause : OpenMP_Keywords<"DeclareTargetCaptureClause", "capture clause",
                                                 ["none", "to", "link", "enter"]>;
def DeclareTargetCaptureClauseAttr
    : OpenMP_ParenthesizedEnumAttr<DeclareTargetCaptureClause, "capture_clause">;

def DeclareTargetDeviceType
    : OpenMP_Keywords<"DeclareTargetDeviceType", "device_type clause", ["any", "host", "nohost"]>;
def DeclareTargetDeviceTypeAttr
    : OpenMP_ParenthesizedEnumAttr<DeclareTargetDeviceType, "device_type">;

let assemblyFormat = "`<` struct(params) `>`" in {
  def DeclareTargetAttr : OpenMP_Attr<"DeclareTarget", "declaretarget"> {
    let description = [{
      The clauses of a `declare target` directive. A function or a global holds it under the name
      `omp.declare_target`.
    }];
    let parameters = (ins OptionalParameter<"DeclareTargetDeviceTypeAttr">:$device_type,
                          OptionalParameter<"DeclareTargetCaptureClauseAttr">:$capture_clause,
                          OptionalParameter<"BoolAttr">:$automap);
  }

  def FlagsAttr : OpenMP_Attr<"Flags", "flags"> {
    let description = [{
      The compiler's options for the device runtime. A module holds it under the name `omp.flags`.
    }];
    let parameters = (ins DefaultValuedParameter<"uint32_t", "0">:$debug_kind,
                          DefaultValuedParameter<"bool", "false">:$assume_teams_oversubscription,
                          DefaultValuedParameter<"bool", "false">:$assume_threads_oversubscription,
                          DefaultValuedParameter<"bool", "false">:$assume_no_thread_state,
                          DefaultValuedParameter<"bool", "false">:$assume_no_nested_parallelism,
                          DefaultValuedParameter<"bool", "false">:$no_gpu_lib,
                          DefaultValuedParameter<"uint32_t", "50">:$openmp_device_version);
  }

  def VersionAttr : OpenMP_Attr<"Version", "version"> {
    let description = [{
      A version of OpenMP, such as 52 for 5.2. A module holds it under the name `omp.version`.
    }];
    let parameters = (ins "uint32_t":$version);
  }
}

#endif // OPGEN_OPENMP_ATTRIBUTES
