// The OpenMP clauses that say where a variable lives, and who shares it.

#ifndef OPGEN_OPENMP_DATA_CLAUSES
#define OPGEN_OPENMP_DATA_CLAUSES

include "opgen/dialects/OpenMPBase.td"

//--- Allocation -----------------------------------------------------------------------------------

class OpenMP_AlignClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `align`: the alignment of the storage in bytes, a power of two.
  }];
  let arguments = (ins ConfinedAttr<OptionalAttr<I64Attr>, [IntPositive]>:$align);
  let optAssemblyFormat = "`align` `(` $align `)`";
  let hasVerifier = true;
}
def OpenMP_AlignClause : OpenMP_AlignClauseSkip<>;

class OpenMP_AllocateClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `allocate`: the private copy of each of `allocate_vars` comes from the allocator at the same
      place in `allocator_vars`.
  }];
  let arguments = (ins Variadic<AnyType>:$allocate_vars, Variadic<AnyType>:$allocator_vars);
  let optAssemblyFormat = [{
    `allocate` `(` custom<AllocateAndAllocator>($allocate_vars, type($allocate_vars),
                                                $allocator_vars, type($allocator_vars)) `)`
  }];
  let hasVerifier = true;
}
def OpenMP_AllocateClause : OpenMP_AllocateClauseSkip<>;

class OpenMP_AllocatorClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `allocator`: the handle of the allocator that gives the storage.
  }];
  let arguments = (ins Optional<I64>:$allocator);
  let optAssemblyFormat = "`allocator` `(` $allocator `)`";
}
def OpenMP_AllocatorClause : OpenMP_AllocatorClauseSkip<>;

//--- Private copies -------------------------------------------------------------------------------

class OpenMP_CopyprivateClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `copyprivate`: afterwards each variable is copied to the other threads by its function, which
      takes the destination and the source.
  }];
  let arguments = (ins Variadic<OpenMP_PointerLikeType>:$copyprivate_vars,
                       OptionalAttr<SymbolRefArrayAttr>:$copyprivate_syms);
  let optAssemblyFormat = [{
    `copyprivate` `(`
      custom<Copyprivate>($copyprivate_vars, type($copyprivate_vars), $copyprivate_syms) `)`
  }];
  let hasVerifier = true;
}
def OpenMP_CopyprivateClause : OpenMP_CopyprivateClauseSkip<>;

class OpenMP_PrivateClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `private`: the region works on a copy of each variable, made as its `omp.private` says. With
      `private_barrier`, no thread starts until all have made their copies.
  }];
  let traits = [BlockArgOpenMPOpInterface];
  let arguments = (ins Variadic<AnyType>:$private_vars,
                       OptionalAttr<SymbolRefArrayAttr>:$private_syms,
                       UnitAttr:$private_needs_barrier);
  let regionDirectiveName = "Private";
  let regionDirectiveArgs =
      "$private_vars, type($private_vars), $private_syms, $private_needs_barrier";
  let hasVerifier = true;
}
def OpenMP_PrivateClause : OpenMP_PrivateClauseSkip<>;

//--- Reductions -----------------------------------------------------------------------------------

class OpenMP_ExclusiveClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `exclusive`: the scan of these variables leaves out the current iteration.
  }];
  let arguments = (ins Variadic<AnyType>:$exclusive_vars);
  let optAssemblyFormat = "`exclusive` `(` $exclusive_vars `:` type($exclusive_vars) `)`";
}
def OpenMP_ExclusiveClause : OpenMP_ExclusiveClauseSkip<>;

class OpenMP_InclusiveClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `inclusive`: the scan of these variables counts the current iteration.
  }];
  let arguments = (ins Variadic<AnyType>:$inclusive_vars);
  let optAssemblyFormat = "`inclusive` `(` $inclusive_vars `:` type($inclusive_vars) `)`";
}
def OpenMP_InclusiveClause : OpenMP_InclusiveClauseSkip<>;

class OpenMP_InReductionClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `in_reduction`: the task contributes to these reductions, which an enclosing construct began.
  }];
  let traits = [BlockArgOpenMPOpInterface];
  let arguments = (ins Variadic<OpenMP_PointerLikeType>:$in_reduction_vars,
                       OptionalAttr<DenseBoolArrayAttr>:$in_reduction_byref,
                       OptionalAttr<SymbolRefArrayAttr>:$in_reduction_syms);
  let regionDirectiveName = "InReduction";
  let regionDirectiveArgs =
      "$in_reduction_vars, type($in_reduction_vars), $in_reduction_byref, $in_reduction_syms";
  let hasVerifier = true;
}
def OpenMP_InReductionClause : OpenMP_InReductionClauseSkip<>;

class OpenMP_ReductionClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `reduction`: the region accumulates into a copy of each variable, and the copies are combined
      into the original as its `omp.declare_reduction` says. For a `byref` variable that declaration
      works on addresses and not on values. `mod:` gives the modifier.
  }];
  let traits = [BlockArgOpenMPOpInterface];
  let arguments = (ins OptionalAttr<ReductionModifierAttr>:$reduction_mod,
                       Variadic<OpenMP_PointerLikeType>:$reduction_vars,
                       OptionalAttr<DenseBoolArrayAttr>:$reduction_byref,
                       OptionalAttr<SymbolRefArrayAttr>:$reduction_syms);
  let regionDirectiveName = "Reduction";
  let regionDirectiveArgs =
      "$reduction_mod, $reduction_vars, type($reduction_vars), $reduction_byref, $reduction_syms";
  let hasVerifier = true;
}
def OpenMP_ReductionClause : OpenMP_ReductionClauseSkip<>;

class OpenMP_TaskReductionClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `task_reduction`: begins a reduction into each variable, which tasks join by `in_reduction`.
  }];
  let traits = [BlockArgOpenMPOpInterface];
  let arguments = (ins Variadic<OpenMP_PointerLikeType>:$task_reduction_vars,
                       OptionalAttr<DenseBoolArrayAttr>:$task_reduction_byref,
                       OptionalAttr<SymbolRefArrayAttr>:$task_reduction_syms);
  let regionDirectiveName = "TaskReduction";
  let regionDirectiveArgs = [{
    $task_reduction_vars, type($task_reduction_vars), $task_reduction_byref, $task_reduction_syms
  }];
  let hasVerifier = true;
}
def OpenMP_TaskReductionClause : OpenMP_TaskReductionClauseSkip<>;

//--- Data on a device -----------------------------------------------------------------------------

class OpenMP_HasDeviceAddrClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `has_device_addr`: variables that are on the device already, each as an `omp.map.info`.
  }];
  let traits = [BlockArgOpenMPOpInterface];
  let arguments = (ins Variadic<OpenMP_PointerLikeType>:$has_device_addr_vars);
  let regionDirectiveName = "HasDeviceAddr";
  let regionDirectiveArgs = "$has_device_addr_vars, type($has_device_addr_vars)";
  let hasVerifier = true;
}
def OpenMP_HasDeviceAddrClause : OpenMP_HasDeviceAddrClauseSkip<>;

class OpenMP_HostEvalClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `host_eval`: values that the host computes to launch the kernel. The region may use them only
      as a count of teams or threads, or as the bounds and steps of the kernel's loop.
  }];
  let traits = [BlockArgOpenMPOpInterface, IsolatedFromAbove];
  let arguments = (ins Variadic<AnyType>:$host_eval_vars);
  let regionDirectiveName = "HostEval";
  let regionDirectiveArgs = "$host_eval_vars, type($host_eval_vars)";
}
def OpenMP_HostEvalClause : OpenMP_HostEvalClauseSkip<>;

class OpenMP_IsDevicePtrClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `is_device_ptr`: pointers that hold device addresses already.
  }];
  let arguments = (ins Variadic<OpenMP_PointerLikeType>:$is_device_ptr_vars);
  let optAssemblyFormat =
      "`is_device_ptr` `(` $is_device_ptr_vars `:` type($is_device_ptr_vars) `)`";
}
def OpenMP_IsDevicePtrClause : OpenMP_IsDevicePtrClauseSkip<>;

class OpenMP_MapClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `map_entries`: the data that moves between host and device, each as an `omp.map.info`.
  }];
  let traits = [MapClauseOwningOpInterface];
  let arguments = (ins Variadic<OpenMP_PointerLikeType>:$map_vars);
  let optAssemblyFormat = "`map_entries` `(` $map_vars `:` type($map_vars) `)`";
  let hasVerifier = true;
}
def OpenMP_MapClause : OpenMP_MapClauseSkip<>;

class OpenMP_UseDeviceAddrClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `use_device_addr`: the region sees the device's copy of each variable, given as an
      `omp.map.info`.
  }];
  let traits = [BlockArgOpenMPOpInterface];
  let arguments = (ins Variadic<OpenMP_PointerLikeType>:$use_device_addr_vars);
  let regionDirectiveName = "UseDeviceAddr";
  let regionDirectiveArgs = "$use_device_addr_vars, type($use_device_addr_vars)";
  let hasVerifier = true;
}
def OpenMP_UseDeviceAddrClause : OpenMP_UseDeviceAddrClauseSkip<>;

class OpenMP_UseDevicePtrClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `use_device_ptr`: the region sees each pointer, given as an `omp.map.info`, translated to the
      device's address.
  }];
  let traits = [BlockArgOpenMPOpInterface];
  let arguments = (ins Variadic<OpenMP_PointerLikeType>:$use_device_ptr_vars);
  let regionDirectiveName = "UseDevicePtr";
  let regionDirectiveArgs = "$use_device_ptr_vars, type($use_device_ptr_vars)";
  let hasVerifier = true;
}
def OpenMP_UseDevicePtrClause : OpenMP_UseDevicePtrClauseSkip<>;

def : DirectivesOf<OpenMP_Dialect, [
    "AllocateAndAllocator", "Copyprivate", "InReductionPrivateReductionRegion",
    "InReductionPrivateRegion", "PrivateReductionRegion", "PrivateRegion", "TargetOpRegion",
    "TaskReductionRegion", "UseDeviceAddrUseDevicePtrRegion"]>;

#endif // OPGEN_OPENMP_DATA_CLAUSES
