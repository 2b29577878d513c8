// The OpenMP clauses that say how a loop's iterations run.

#ifndef OPGEN_OPENMP_LOOP_CLAUSES
#define OPGEN_OPENMP_LOOP_CLAUSES

include "opgen/dialects/OpenMPBase.td"

//--- The iteration space --------------------------------------------------------------------------

class OpenMP_CollapseClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `collapse`: how many of the loops, from the outermost, are shared out as one.
  }];
  let arguments = (ins ConfinedAttr<DefaultValuedOptionalAttr<I64Attr, "1">,
                                    [IntMinValue<1>]>:$collapse_num_loops);
}
def OpenMP_CollapseClause : OpenMP_CollapseClauseSkip<>;

class OpenMP_LoopRelatedClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - Each loop has a lower bound, an upper bound and a step. It stops short of the upper bound
      unless it is `inclusive`.
  }];
  let traits = [AllTypesMatch<["loop_lower_bounds", "loop_upper_bounds", "loop_steps"]>];
  let arguments = (ins Variadic<IntLikeType>:$loop_lower_bounds,
                       Variadic<IntLikeType>:$loop_upper_bounds,
                       Variadic<IntLikeType>:$loop_steps,
                       UnitAttr:$loop_inclusive);
}
def OpenMP_LoopRelatedClause : OpenMP_LoopRelatedClauseSkip<>;

class OpenMP_SizesClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `sizes`: the extent of a tile along each loop, from the outermost.
  }];
  let arguments = (ins Variadic<IntLikeType>:$sizes);
  let optAssemblyFormat = "`sizes` `(` $sizes `:` type($sizes) `)`";
}
def OpenMP_SizesClause : OpenMP_SizesClauseSkip<>;

class OpenMP_TileSizesClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `tiles`: the constant extent of a tile along each loop, from the outermost.
  }];
  let arguments = (ins OptionalAttr<DenseI64ArrayAttr>:$tile_sizes);
}
def OpenMP_TileSizesClause : OpenMP_TileSizesClauseSkip<>;

//--- Sharing out iterations -----------------------------------------------------------------------

class OpenMP_BindClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `bind`: whether a league's teams, a team's threads or one thread run the iterations.
  }];
  let arguments = (ins OptionalAttr<BindKindAttr>:$bind_kind);
  let optAssemblyFormat = "`bind` `(` custom<BindClause>($bind_kind) `)`";
}
def OpenMP_BindClause : OpenMP_BindClauseSkip<>;

class OpenMP_DistScheduleClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `dist_schedule_static`: the teams take chunks in turn, of `dist_schedule_chunk_size`
      iterations if that is given.
  }];
  let arguments = (ins UnitAttr:$dist_schedule_static,
                       Optional<IntLikeType>:$dist_schedule_chunk_size);
  let optAssemblyFormat = [{
    `dist_schedule_static` $dist_schedule_static
    | `dist_schedule_chunk_size` `(` $dist_schedule_chunk_size `:`
                                     type($dist_schedule_chunk_size) `)`
  }];
  let hasVerifier = true;
}
def OpenMP_DistScheduleClause : OpenMP_DistScheduleClauseSkip<>;

class OpenMP_GrainsizeClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `grainsize`: the least number of iterations in a task or, if `strict`, the exact number.
  }];
  let arguments = (ins OptionalAttr<GrainsizeTypeAttr>:$grainsize_mod,
                       Optional<IntLikeType>:$grainsize);
  let optAssemblyFormat =
      "`grainsize` `(` custom<GrainsizeClause>($grainsize_mod, $grainsize, type($grainsize)) `)`";
}
def OpenMP_GrainsizeClause : OpenMP_GrainsizeClauseSkip<>;

class OpenMP_NumTasksClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `num_tasks`: how many tasks share the iterations. With `strict` they share them evenly.
  }];
  let arguments = (ins OptionalAttr<NumTasksTypeAttr>:$num_tasks_mod,
                       Optional<IntLikeType>:$num_tasks);
  let optAssemblyFormat =
      "`num_tasks` `(` custom<NumTasksClause>($num_tasks_mod, $num_tasks, type($num_tasks)) `)`";
}
def OpenMP_NumTasksClause : OpenMP_NumTasksClauseSkip<>;

class OpenMP_ScheduleClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `schedule`: how the threads take iterations, as in `schedule(dynamic = %chunk : i32,
      monotonic, simd)`. Only `static`, `dynamic` and `guided` have a chunk size.
  }];
  let arguments = (ins OptionalAttr<ScheduleKindAttr>:$schedule_kind,
                       Optional<AnyType>:$schedule_chunk,
                       OptionalAttr<ScheduleModifierAttr>:$schedule_mod,
                       UnitAttr:$schedule_simd);
  let optAssemblyFormat = [{
    `schedule` `(` custom<ScheduleClause>($schedule_kind, $schedule_mod, $schedule_simd,
                                          $schedule_chunk, type($schedule_chunk)) `)`
  }];
  let hasVerifier = true;
}
def OpenMP_ScheduleClause : OpenMP_ScheduleClauseSkip<>;

//--- The order of iterations ----------------------------------------------------------------------

class OpenMP_DoacrossClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `depend_type` says whether the op announces an iteration (`dependsource`) or waits for others
      (`dependsink`). `depend_vec` lists those iterations, each as `doacross_num_loops` indices.
  }];
  let arguments = (ins OptionalAttr<ClauseDependAttr>:$doacross_depend_type,
                       ConfinedAttr<OptionalAttr<I64Attr>, [IntMinValue<0>]>:$doacross_num_loops,
                       Variadic<AnyType>:$doacross_depend_vars);
  let reqAssemblyFormat = [{
    (`depend_type` `` $doacross_depend_type^)?
    (`depend_vec` `(` $doacross_depend_vars^ `:` type($doacross_depend_vars) `)`)?
  }];
}
def OpenMP_DoacrossClause : OpenMP_DoacrossClauseSkip<>;

class OpenMP_OrderClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `order`: the iterations may run in any order, or at once. A modifier says whether their
      assignment to threads can be relied on, as in `order(reproducible:concurrent)`.
  }];
  let arguments = (ins OptionalAttr<OrderKindAttr>:$order,
                       OptionalAttr<OrderModifierAttr>:$order_mod);
  let optAssemblyFormat = "`order` `(` custom<OrderClause>($order, $order_mod) `)`";
}
def OpenMP_OrderClause : OpenMP_OrderClauseSkip<>;

class OpenMP_OrderedClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `ordered`: with 0, the body may hold an `omp.ordered.region`. Any other number is how many
      loops the body's `omp.ordered` ops index.
  }];
  let arguments = (ins ConfinedAttr<OptionalAttr<I64Attr>, [IntMinValue<0>]>:$ordered);
  let optAssemblyFormat = "`ordered` `(` $ordered `)`";
}
def OpenMP_OrderedClause : OpenMP_OrderedClauseSkip<>;

class OpenMP_ParallelizationLevelClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `par_level_simd`: the order is kept among SIMD lanes, and not among threads.
  }];
  let arguments = (ins UnitAttr:$par_level_simd);
  let optAssemblyFormat = "`par_level_simd` $par_level_simd";
}
def OpenMP_ParallelizationLevelClause : OpenMP_ParallelizationLevelClauseSkip<>;

//--- SIMD -----------------------------------------------------------------------------------------

class OpenMP_AlignedClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `aligned`: promises that each address is a multiple of its alignment.
  }];
  let arguments = (ins Variadic<OpenMP_PointerLikeType>:$aligned_vars,
                       OptionalAttr<I64ArrayAttr>:$alignments);
  let optAssemblyFormat =
      "`aligned` `(` custom<AlignedClause>($aligned_vars, type($aligned_vars), $alignments) `)`";
  let hasVerifier = true;
}
def OpenMP_AlignedClause : OpenMP_AlignedClauseSkip<>;

class OpenMP_LinearClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `linear`: each variable grows by its step in every iteration. `linear_var_types` has the type
      of the value in each.
  }];
  let arguments = (ins Variadic<AnyType>:$linear_vars,
                       Variadic<I32>:$linear_step_vars,
                       OptionalAttr<ArrayAttr>:$linear_var_types);
  let optAssemblyFormat =
      "`linear` `(` custom<LinearClause>($linear_vars, type($linear_vars), $linear_step_vars) `)`";
  let hasVerifier = true;
}
def OpenMP_LinearClause : OpenMP_LinearClauseSkip<>;

class OpenMP_NontemporalClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `nontemporal`: storage that is not worth caching.
  }];
  let arguments = (ins Variadic<OpenMP_PointerLikeType>:$nontemporal_vars);
  let optAssemblyFormat = "`nontemporal` `(` $nontemporal_vars `:` type($nontemporal_vars) `)`";
  let hasVerifier = true;
}
def OpenMP_NontemporalClause : OpenMP_NontemporalClauseSkip<>;

class OpenMP_SafelenClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `safelen`: the most consecutive iterations that can safely run at once.
  }];
  let arguments = (ins ConfinedAttr<OptionalAttr<I64Attr>, [IntPositive]>:$safelen);
  let optAssemblyFormat = "`safelen` `(` $safelen `)`";
}
def OpenMP_SafelenClause : OpenMP_SafelenClauseSkip<>;

class OpenMP_SimdlenClauseSkip<bit traits = false, bit arguments = false,
    bit assemblyFormat = false, bit description = false, bit extraClassDeclaration = false>
    : OpenMP_Clause<traits, arguments, assemblyFormat, description, extraClassDeclaration> {
  let description = [{
    - `simdlen`: the preferred number of lanes.
  }];
  let arguments = (ins ConfinedAttr<OptionalAttr<I64Attr>, [IntPositive]>:$simdlen);
  let optAssemblyFormat = "`simdlen` `(` $simdlen `)`";
}
def OpenMP_SimdlenClause : OpenMP_SimdlenClauseSkip<>;

def : DirectivesOf<OpenMP_Dialect, [
    "AlignedClause", "BindClause", "GrainsizeClause", "LinearClause", "NumTasksClause",
    "OrderClause", "ScheduleClause"]>;

#endif // OPGEN_OPENMP_LOOP_CLAUSES
