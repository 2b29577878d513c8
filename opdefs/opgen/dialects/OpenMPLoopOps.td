// The loops of the `omp` dialect: nests, the constructs that wrap them, and transformations.

#ifndef OPGEN_OPENMP_LOOP_OPS
#define OPGEN_OPENMP_LOOP_OPS

include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/dialects/OpenMPClauses.td"

def LoopNestOp : OpenMP_Op<"loop_nest", [RecursiveMemoryEffects, SameVariadicOperandSize],
    [OpenMP_CollapseClause, OpenMP_LoopRelatedClause, OpenMP_TileSizesClause],
    singleRegion = true> {
  let summary = "A rectangular nest of loops, which the wrappers around it share out";
  let description = [{
    The region's arguments are the induction variables, outermost first.

    ```mlir
    omp.wsloop {
      omp.loop_nest (%i, %j) : i32 = (%zero, %zero) to (%m, %n) step (%one, %one) collapse(2) {
        omp.yield
      }
    }
    ```
  }] # clausesDescription;
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

def ScanOp : OpenMP_Op<"scan", [AttrSizedOperandSegments, MemoryEffects<[MemWrite]>],
                       [OpenMP_InclusiveClause, OpenMP_ExclusiveClause]> {
  let summary = "Parts a loop's body into what feeds a running reduction and what reads it";
  let description = [{
    It has exactly one of its clauses, and stands in an `omp.wsloop` or an `omp.simd` whose
    reduction has the modifier `inscan`.
  }] # clausesDescription;
  let hasVerifier = true;
}

//--- Wrappers -------------------------------------------------------------------------------------

class OpenMP_LoopWrapperOp<string mnemonic, list<Trait> traits, list<OpenMP_Clause> clauses = []>
    : OpenMP_Op<mnemonic, !listconcat(traits, [LoopWrapperInterface, NoTerminator, SingleBlock]),
                clauses, singleRegion = true>;

defvar OpenMP_ComposableLoop = [
    AttrSizedOperandSegments, ComposableOpInterface, RecursiveMemoryEffects];

def WsloopOp : OpenMP_LoopWrapperOp<"wsloop", OpenMP_ComposableLoop, [
    OpenMP_AllocateClause, OpenMP_LinearClause, OpenMP_NowaitClause, OpenMP_OrderClause,
    OpenMP_OrderedClause, OpenMP_PrivateClause, OpenMP_ReductionClause, OpenMP_ScheduleClause]> {
  let summary = "Shares out iterations among the threads of a team";
  let description = [{
    This is `for` in C and `do` in Fortran. It wraps a loop nest or an `omp.simd`.
  }] # clausesDescription;
  let uncheckedClauses = ["Allocate"];
  let hasRegionVerifier = true;
}

def SimdOp : OpenMP_LoopWrapperOp<"simd", OpenMP_ComposableLoop, [
    OpenMP_AlignedClause, OpenMP_IfClause, OpenMP_LinearClause, OpenMP_NontemporalClause,
    OpenMP_OrderClause, OpenMP_PrivateClause, OpenMP_ReductionClause, OpenMP_SafelenClause,
    OpenMP_SimdlenClause]> {
  let summary = "Runs iterations together, in the lanes of vector instructions";
  let description = [{
    It is always the innermost wrapper, and has no `firstprivate` variable.
  }] # clausesDescription;
  let uncheckedClauses = ["Private", "Reduction"];
  let hasVerifier = true;
  let hasRegionVerifier = true;
}

def DistributeOp : OpenMP_LoopWrapperOp<"distribute", OpenMP_ComposableLoop, [
    OpenMP_AllocateClause, OpenMP_DistScheduleClause, OpenMP_OrderClause, OpenMP_PrivateClause]> {
  let summary = "Shares out iterations among the teams of a league";
  let description = [{
    It wraps a loop nest, an `omp.simd` or, directly in a composite `omp.parallel`, an `omp.wsloop`.
  }] # clausesDescription;
  let hasRegionVerifier = true;
}

def TaskloopOp : OpenMP_LoopWrapperOp<"taskloop",
    !listconcat(OpenMP_ComposableLoop, [AutomaticAllocationScope, OutlineableOpenMPOpInterface]), [
    OpenMP_AllocateClause, OpenMP_FinalClause, OpenMP_GrainsizeClause, OpenMP_IfClause,
    OpenMP_InReductionClause, OpenMP_MergeableClause, OpenMP_NogroupClause, OpenMP_NumTasksClause,
    OpenMP_PriorityClause, OpenMP_PrivateClause, OpenMP_ReductionClause, OpenMP_UntiedClause]> {
  let summary = "Shares out iterations among new tasks";
  let description = [{
    It wraps a loop nest or an `omp.simd`. `grainsize` excludes `num_tasks`, `reduction` excludes
    `nogroup`, and no variable is in both `reduction` and `in_reduction`.
  }] # clausesDescription;
  let hasVerifier = true;
  let hasRegionVerifier = true;
}

def LoopOp : OpenMP_LoopWrapperOp<"loop", [AttrSizedOperandSegments], [
    OpenMP_BindClause, OpenMP_PrivateClause, OpenMP_OrderClause, OpenMP_ReductionClause]> {
  let summary = "Lets the compiler choose how to share out independent iterations";
  let description = [{
    It is the only wrapper of its loop nest.
  }] # clausesDescription;
  let hasRegionVerifier = true;
}

def WorkshareLoopWrapperOp
    : OpenMP_LoopWrapperOp<"workshare.loop_wrapper", [RecursiveMemoryEffects]> {
  let summary = "Marks a loop nest that the enclosing `omp.workshare` shares out";
  let description = "It is the only wrapper of its loop nest.";
  let assemblyFormat = "$region attr-dict";
  let hasVerifier = true;
  let hasRegionVerifier = true;
}

//--- Transformations ------------------------------------------------------------------------------

def NewCliOp
    : OpenMP_Op<"new_cli", [DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "Makes a name for a loop";
  let description = [{
    At most one op generates the loop of that name. If one does, at most one transforms it.
  }];
  let results = (outs CanonicalLoopInfoType:$result);
  let assemblyFormat = "attr-dict";
  let hasVerifier = true;
}

def CanonicalLoopOp : OpenMPTransform_Op<"canonical_loop", [
    DeclareOpInterfaceMethods<OpAsmOpInterface,
                              ["getAsmBlockNames", "getAsmBlockArgumentNames"]>]> {
  let summary = "A loop that counts from 0 up to its trip count, and can be transformed";
  let description = [{
    ```mlir
    %loop = omp.new_cli
    omp.canonical_loop(%loop) %i : i32 in range(%n) {
      omp.terminator
    }
    omp.unroll_heuristic(%loop)
    ```
  }];
  let arguments = (ins IntLikeType:$tripCount, Optional<CanonicalLoopInfoType>:$cli);
  let regions = (region AnyRegion:$region);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

def UnrollHeuristicOp : OpenMPTransform_Op<"unroll_heuristic"> {
  let summary = "Unrolls a loop as far as the compiler sees fit";
  let arguments = (ins CanonicalLoopInfoType:$applyee);
  let hasCustomAssemblyFormat = true;
}

def TileOp : OpenMPTransformBase_Op<"tile", clauses = [OpenMP_SizesClause]> {
  let summary = "Splits each loop of a nest into one over tiles and one within a tile";
  let description = [{
    The loops must be perfectly nested and rectangular. If the new loops are named, those over the
    tiles come first.

    ```mlir
    omp.tile (%grid, %intratile) <- (%loop) sizes(%size : i32)
    ```
  }] # clausesDescription;
  let hasVerifier = true;
}

#endif // OPGEN_OPENMP_LOOP_OPS
