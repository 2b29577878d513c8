// Every OpenMP clause: include this file to define an `OpenMP_Op`. Those about data and about loops
// have files of their own.

#ifndef OPGEN_OPENMP_CLAUSES
#define OPGEN_OPENMP_CLAUSES

include "mlir/IR/SymbolInterfaces.td"
include "opgen/dialects/OpenMPBase.td"
include "opgen/dialects/OpenMPDataClauses.td"
include "opgen/dialects/OpenMPLoopClauses.td"

//--- Threads, teams and devices -------------------------------------------------------------------

class OpenMP_BareClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `ompx_bare`: the kernel starts without the device runtime, as one written for a GPU does.
  }];
  let arguments = (ins UnitAttr:$bare);
  let optAssemblyFormat = "`ompx_bare` $bare";
}
def OpenMP_BareClause : OpenMP_BareClauseSkip<>;

class OpenMP_DeviceClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `device`: the number of the device.
  }];
  let arguments = (ins Optional<AnyInteger>:$device);
  let optAssemblyFormat = "`device` `(` $device `:` type($device) `)`";
}
def OpenMP_DeviceClause : OpenMP_DeviceClauseSkip<>;

class OpenMP_FilterClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `filter`: the number of the thread that runs the region, which is otherwise 0.
  }];
  let arguments = (ins Optional<IntLikeType>:$filtered_thread_id);
  let optAssemblyFormat = "`filter` `(` $filtered_thread_id `:` type($filtered_thread_id) `)`";
}
def OpenMP_FilterClause : OpenMP_FilterClauseSkip<>;

class OpenMP_IfClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `if`: where the condition is false, the construct does nothing concurrently, or on a device.
  }];
  let arguments = (ins Optional<I1>:$if_expr);
  let optAssemblyFormat = "`if` `(` $if_expr `)`";
}
def OpenMP_IfClause : OpenMP_IfClauseSkip<>;

class OpenMP_NumTeamsClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `num_teams`: the least and the most teams to make. The least is the most unless it is given.
  }];
  let arguments = (ins Optional<AnyInteger>:$num_teams_lower,
                       Optional<AnyInteger>:$num_teams_upper);
  let optAssemblyFormat = [{
    `num_teams` `(` ($num_teams_lower^ `:` type($num_teams_lower))?
                    `to` $num_teams_upper `:` type($num_teams_upper) `)`
  }];
  let hasVerifier = true;
}
def OpenMP_NumTeamsClause : OpenMP_NumTeamsClauseSkip<>;

class OpenMP_NumThreadsClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `num_threads`: how many threads to ask for.
  }];
  let arguments = (ins Optional<IntLikeType>:$num_threads);
  let optAssemblyFormat = "`num_threads` `(` $num_threads `:` type($num_threads) `)`";
}
def OpenMP_NumThreadsClause : OpenMP_NumThreadsClauseSkip<>;

class OpenMP_ProcBindClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `proc_bind`: where the new threads are placed, relative to the one that starts them.
  }];
  let arguments = (ins OptionalAttr<ProcBindKindAttr>:$proc_bind_kind);
  let optAssemblyFormat = "`proc_bind` `(` custom<ProcBindClause>($proc_bind_kind) `)`";
}
def OpenMP_ProcBindClause : OpenMP_ProcBindClauseSkip<>;

class OpenMP_ThreadLimitClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `thread_limit`: the most threads that a team may have.
  }];
  let arguments = (ins Optional<AnyInteger>:$thread_limit);
  let optAssemblyFormat = "`thread_limit` `(` $thread_limit `:` type($thread_limit) `)`";
}
def OpenMP_ThreadLimitClause : OpenMP_ThreadLimitClauseSkip<>;

//--- Tasks ----------------------------------------------------------------------------------------

class OpenMP_DependClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `depend`: how the task uses each variable, which orders it among its siblings.
  }];
  let arguments = (ins OptionalAttr<TaskDependArrayAttr>:$depend_kinds,
                       Variadic<OpenMP_PointerLikeType>:$depend_vars);
  let optAssemblyFormat =
      "`depend` `(` custom<DependVarList>($depend_vars, type($depend_vars), $depend_kinds) `)`";
  let hasVerifier = true;
}
def OpenMP_DependClause : OpenMP_DependClauseSkip<>;

class OpenMP_DetachClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `detach`: the task is not complete until this event is fulfilled.
  }];
  let arguments = (ins Optional<OpenMP_PointerLikeType>:$event_handle);
  let optAssemblyFormat = "`detach` `(` $event_handle `:` type($event_handle) `)`";
}
def OpenMP_DetachClause : OpenMP_DetachClauseSkip<>;

class OpenMP_FinalClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `final`: where the condition is true, the tasks that this one makes run at once, inside it.
  }];
  let arguments = (ins Optional<I1>:$final);
  let optAssemblyFormat = "`final` `(` $final `)`";
}
def OpenMP_FinalClause : OpenMP_FinalClauseSkip<>;

class OpenMP_MergeableClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `mergeable`: a task that runs at once may use its parent's variables in place of copies.
  }];
  let arguments = (ins UnitAttr:$mergeable);
  let optAssemblyFormat = "`mergeable` $mergeable";
}
def OpenMP_MergeableClause : OpenMP_MergeableClauseSkip<>;

class OpenMP_NogroupClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `nogroup`: no `taskgroup` surrounds the tasks, so nothing waits for them.
  }];
  let arguments = (ins UnitAttr:$nogroup);
  let optAssemblyFormat = "`nogroup` $nogroup";
}
def OpenMP_NogroupClause : OpenMP_NogroupClauseSkip<>;

class OpenMP_PriorityClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `priority`: of the tasks that are ready, those with a higher number should run first.
  }];
  let arguments = (ins Optional<AnyInteger>:$priority);
  let optAssemblyFormat = "`priority` `(` $priority `:` type($priority) `)`";
}
def OpenMP_PriorityClause : OpenMP_PriorityClauseSkip<>;

class OpenMP_UntiedClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `untied`: any thread may resume the task once it is suspended.
  }];
  let arguments = (ins UnitAttr:$untied);
  let optAssemblyFormat = "`untied` $untied";
}
def OpenMP_UntiedClause : OpenMP_UntiedClauseSkip<>;

//--- Synchronization ------------------------------------------------------------------------------

class OpenMP_CancelDirectiveNameClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `cancellation_construct_type`: the kind of construct that is cancelled.
  }];
  let arguments = (ins CancellationConstructTypeAttr:$cancel_directive);
  let reqAssemblyFormat =
      "`cancellation_construct_type` `(` custom<CancelDirectiveName>($cancel_directive) `)`";
}
def OpenMP_CancelDirectiveNameClause : OpenMP_CancelDirectiveNameClauseSkip<>;

class OpenMP_CriticalNameClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - The name is the symbol by which an `omp.critical` refers to the lock.
  }];
  let traits = [Symbol];
  let arguments = (ins SymbolNameAttr:$sym_name);
  let reqAssemblyFormat = "$sym_name";
}
def OpenMP_CriticalNameClause : OpenMP_CriticalNameClauseSkip<>;

class OpenMP_HintClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `hint`: `none`, or what to expect of the lock: `uncontended` (1) or `contended` (2), and
      `nonspeculative` (4) or `speculative` (8).
  }];
  let arguments = (ins DefaultValuedOptionalAttr<I64Attr, "0">:$hint);
  let optAssemblyFormat = "`hint` `(` custom<SynchronizationHint>($hint) `)`";
  let hasVerifier = true;
}
def OpenMP_HintClause : OpenMP_HintClauseSkip<>;

class OpenMP_MemoryOrderClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `memory_order`: how the access is ordered with the thread's other reads and writes.
  }];
  let arguments = (ins OptionalAttr<MemoryOrderKindAttr>:$memory_order);
  let optAssemblyFormat = "`memory_order` `(` custom<MemoryOrderClause>($memory_order) `)`";
}
def OpenMP_MemoryOrderClause : OpenMP_MemoryOrderClauseSkip<>;

class OpenMP_NowaitClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `nowait`: the thread goes on without waiting for the construct to finish.
  }];
  let arguments = (ins UnitAttr:$nowait);
  let optAssemblyFormat = "`nowait` $nowait";
}
def OpenMP_NowaitClause : OpenMP_NowaitClauseSkip<>;

def : DirectivesOf<OpenMP_Dialect, [
    "CancelDirectiveName", "DependVarList", "MemoryOrderClause", "ProcBindClause",
    "SynchronizationHint"]>;

#endif // OPGEN_OPENMP_CLAUSES
