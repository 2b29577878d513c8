// The `omp` dialect. This file has the ops that make threads and tasks, and those that declare how
// they share data. To define an op with OpenMP clauses, include OpenMPClauses.td alone.
//
// `uncheckedClauses` is set where MLIR 22 accepts what a clause's verifier would refuse.

#ifndef OPGEN_OPENMP
#define OPGEN_OPENMP

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/dialects/OpenMPClauses.td"
include "opgen/dialects/OpenMPDeviceOps.td"
include "opgen/dialects/OpenMPLoopOps.td"
include "opgen/dialects/OpenMPSynchronizationOps.td"

def TerminatorOp : OpenMP_Op<"terminator", [Terminator, Pure]> {
  let summary = "Ends the region of a construct";
  let assemblyFormat = "attr-dict";
}

def YieldOp : OpenMP_Op<"yield", [
    Pure, ReturnLike, Terminator,
    ParentOneOf<["AtomicUpdateOp", "DeclareReductionOp", "LoopNestOp", "PrivateClauseOp"]>]> {
  let summary = "Ends an iteration, or gives the result of a region";
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "(`(` $results^ `:` type($results) `)`)? attr-dict";
}

//--- Threads and teams ----------------------------------------------------------------------------

def ParallelOp : OpenMP_Op<"parallel", [
    AttrSizedOperandSegments, AutomaticAllocationScope, ComposableOpInterface,
    OutlineableOpenMPOpInterface, RecursiveMemoryEffects
  ], [
    OpenMP_AllocateClause, OpenMP_IfClause, OpenMP_NumThreadsClause, OpenMP_PrivateClause,
    OpenMP_ProcBindClause, OpenMP_ReductionClause
  ], singleRegion = true> {
  let summary = "Runs its region on every thread of a new team";
  let description = [{
    ```mlir
    omp.parallel num_threads(%n : i32) reduction(@add %sum -> %partial : memref<f32>) {
      omp.terminator
    }
    ```

    The op is composite exactly when it holds an `omp.distribute`.
  }] # clausesDescription;
  let hasRegionVerifier = true;
}

def TeamsOp : OpenMP_Op<"teams", [
    AttrSizedOperandSegments, RecursiveMemoryEffects, OutlineableOpenMPOpInterface
  ], [
    OpenMP_AllocateClause, OpenMP_IfClause, OpenMP_NumTeamsClause, OpenMP_PrivateClause,
    OpenMP_ReductionClause, OpenMP_ThreadLimitClause
  ], singleRegion = true> {
  let summary = "Runs its region on the first thread of every team of a new league";
  let description = [{
    It stands directly in an `omp.target`, or outside every OpenMP construct.
  }] # clausesDescription;
  let hasVerifier = true;
}

def MaskedOp : OpenMP_Op<"masked", [], [OpenMP_FilterClause], singleRegion = true> {
  let summary = "Runs its region on one chosen thread, while the others go on";
}

def MasterOp : OpenMP_Op<"master", singleRegion = true> {
  let summary = "Runs its region on thread 0, while the others go on";
  let assemblyFormat = "$region attr-dict";
}

//--- Sharing out work -----------------------------------------------------------------------------

def SectionsOp : OpenMP_Op<"sections", [AttrSizedOperandSegments], [
    OpenMP_AllocateClause, OpenMP_NowaitClause, OpenMP_PrivateClause, OpenMP_ReductionClause
  ], singleRegion = true> {
  let summary = "Shares out the `omp.section` ops in its region among the team";
  let regions = (region SizedRegion<1>:$region);
  let hasRegionVerifier = true;
}

def SectionOp : OpenMP_Op<"section", [
    DeclareOpInterfaceMethods<BlockArgOpenMPOpInterface>, HasParent<"SectionsOp">
  ], singleRegion = true> {
  let summary = "One piece of work in an `omp.sections`";
  let description = [{
    Its entry block has an argument for each private and reduction variable of its parent.
  }];
  let assemblyFormat = "$region attr-dict";
}

def SingleOp : OpenMP_Op<"single", [AttrSizedOperandSegments], [
    OpenMP_AllocateClause, OpenMP_CopyprivateClause, OpenMP_NowaitClause, OpenMP_PrivateClause
  ], singleRegion = true> {
  let summary = "Runs its region on any one thread, while the others wait";
}

def WorkshareOp : OpenMP_Op<"workshare", [RecursiveMemoryEffects], [OpenMP_NowaitClause],
                            singleRegion = true> {
  let summary = "Shares out Fortran array statements among the threads of a team";
}

def WorkdistributeOp : OpenMP_Op<"workdistribute", singleRegion = true> {
  let summary = "Shares out Fortran array statements among the teams of a league";
  let description = [{
    It stands directly in an `omp.teams`, and holds no barrier, `omp.parallel` or `omp.teams`.
  }];
  let assemblyFormat = "$region attr-dict";
  let hasVerifier = true;
}

//--- Tasks ----------------------------------------------------------------------------------------

def TaskOp : OpenMP_Op<"task", [
    AttrSizedOperandSegments, AutomaticAllocationScope, OutlineableOpenMPOpInterface
  ], [
    OpenMP_AllocateClause, OpenMP_DependClause, OpenMP_FinalClause, OpenMP_IfClause,
    OpenMP_InReductionClause, OpenMP_MergeableClause, OpenMP_PriorityClause, OpenMP_PrivateClause,
    OpenMP_UntiedClause, OpenMP_DetachClause
  ], singleRegion = true> {
  let summary = "Makes its region a task, which any thread of the team may run later";
  let uncheckedClauses = ["Allocate"];
}

def TaskgroupOp : OpenMP_Op<"taskgroup", [AttrSizedOperandSegments, AutomaticAllocationScope],
    [OpenMP_AllocateClause, OpenMP_TaskReductionClause], singleRegion = true> {
  let summary = "Runs its region, then waits for the tasks made there and their descendants";
  let uncheckedClauses = ["Allocate"];
}

def TaskwaitOp : OpenMP_Op<"taskwait", [], [OpenMP_DependClause, OpenMP_NowaitClause]> {
  let summary = "Waits for the children of the current task";
}

def TaskyieldOp : OpenMP_Op<"taskyield"> {
  let summary = "Lets the thread turn to another task";
  let assemblyFormat = "attr-dict";
}

//--- Declarations ---------------------------------------------------------------------------------

def DeclareReductionOp : OpenMP_Op<"declare_reduction", [IsolatedFromAbove, Symbol]> {
  let summary = "Says how to reduce values of one type";
  let description = [{
    With `T` for the op's type, its regions are these. Only `init` and `combiner` are required.

    | Keyword | Arguments | Yields | Does |
    |---|---|---|---|
    | `alloc` | the original | `T` | makes stack storage for a thread's copy |
    | `init` | the original, then what `alloc` gave | `T` | gives the neutral element |
    | `combiner` | two of `T` | `T` | combines two partial results |
    | `atomic` | two addresses of `T` | | adds the second into the first, atomically |
    | `cleanup` | `T` | | frees what `init` made |
    | `data_ptr_ptr` | a descriptor | an address | finds the descriptor's pointer to its data |

    In a reduction by reference `T` is an address, and `byref_element_type` is what it points to.

    ```mlir
    omp.declare_reduction @add : f32 init {
    ^bb0(%original: f32):
      %zero = arith.constant 0.0 : f32
      omp.yield(%zero : f32)
    } combiner {
    ^bb0(%left: f32, %right: f32):
      %sum = arith.addf %left, %right : f32
      omp.yield(%sum : f32)
    }
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttr:$type,
                       OptionalAttr<TypeAttr>:$byref_element_type);
  let regions = (region MaxSizedRegion<1>:$allocRegion, AnyRegion:$initializerRegion,
                        AnyRegion:$reductionRegion, AnyRegion:$atomicReductionRegion,
                        AnyRegion:$cleanupRegion, MaxSizedRegion<1>:$dataPtrPtrRegion);
  let assemblyFormat = [{
    $sym_name `:` $type attr-dict-with-keyword
    (`alloc` $allocRegion^)?
    `init` $initializerRegion
    `combiner` $reductionRegion
    (`atomic` $atomicReductionRegion^)?
    (`cleanup` $cleanupRegion^)?
    (`data_ptr_ptr` $dataPtrPtrRegion^)?
  }];
  let hasRegionVerifier = true;
}

def PrivateClauseOp : OpenMP_Op<"private", [IsolatedFromAbove]> {
  let summary = "Says how to make a private copy of a variable";
  let description = [{
    Storage of the op's type is allocated for the copy. Then `init`, and for `firstprivate` also
    `copy`, are each given the original and the copy, and yield the copy. At the end `dealloc` is
    given the copy, and yields nothing. All of these arguments have one type.

    ```mlir
    omp.private {type = firstprivate} @counter : i32 copy {
    ^bb0(%original: memref<i32>, %copy: memref<i32>):
      "memref.copy"(%original, %copy) : (memref<i32>, memref<i32>) -> ()
      omp.yield(%copy : memref<i32>)
    }
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<AnyType>:$type,
                       DataSharingClauseTypeAttr:$data_sharing_type);
  let regions = (region AnyRegion:$init_region, AnyRegion:$copy_region, AnyRegion:$dealloc_region);
  let assemblyFormat = [{
    $data_sharing_type $sym_name `:` $type
    (`init` $init_region^)? (`copy` $copy_region^)? (`dealloc` $dealloc_region^)? attr-dict
  }];
  let hasRegionVerifier = true;
}

def ThreadprivateOp : OpenMP_Op<"threadprivate", [AllTypesMatch<["sym_addr", "tls_addr"]>]> {
  let summary = "The address of this thread's copy of a global";
  let arguments = (ins OpenMP_PointerLikeType:$sym_addr);
  let results = (outs OpenMP_PointerLikeType:$tls_addr);
  let assemblyFormat = "$sym_addr `:` type($sym_addr) `->` type($tls_addr) attr-dict";
}

def AllocateDirOp : OpenMP_Op<"allocate_dir", [AttrSizedOperandSegments],
                              [OpenMP_AlignClause, OpenMP_AllocatorClause]> {
  let summary = "Says how the storage of some variables is allocated";
  let arguments = !con((ins Variadic<AnyType>:$varList), clausesArgs);
  let assemblyFormat =
      "`(` $varList `:` type($varList) `)` " # clausesAssemblyFormat # " attr-dict";
}

#endif // OPGEN_OPENMP
