// The ops of the `omp` dialect by which threads wait for, exclude and cancel one another.

#ifndef OPGEN_OPENMP_SYNCHRONIZATION_OPS
#define OPGEN_OPENMP_SYNCHRONIZATION_OPS

include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/dialects/OpenMPClauses.td"

def BarrierOp : OpenMP_Op<"barrier"> {
  let summary = "Waits until every thread of the team is here";
  let assemblyFormat = "attr-dict";
}

def FlushOp : OpenMP_Op<"flush"> {
  let summary = "Brings the thread's view of some variables, or of all, into step with memory";
  let arguments = (ins Variadic<AnyType>:$varList);
  let assemblyFormat = "(`(` $varList^ `:` type($varList) `)`)? attr-dict";
}

def CriticalDeclareOp
    : OpenMP_Op<"critical.declare", [], [OpenMP_CriticalNameClause, OpenMP_HintClause]> {
  let summary = "Declares a lock for `omp.critical`";
}

def CriticalOp : OpenMP_Op<"critical", [DeclareOpInterfaceMethods<SymbolUserOpInterface>],
                           singleRegion = true> {
  let summary = "Runs its region on one thread at a time";
  let description = "The name is that of an `omp.critical.declare`. Ops with none share one lock.";
  let arguments = (ins OptionalAttr<FlatSymbolRefAttr>:$name);
  let assemblyFormat = "(`(` $name^ `)`)? $region attr-dict";
  let hasVerifier = 1;
}

def OrderedOp : OpenMP_Op<"ordered", [], [OpenMP_DoacrossClause]> {
  let summary = "Orders the iterations of a loop by the dependences between them";
  let description = [{
    The enclosing `omp.wsloop` has `ordered(n)`, where `n` is `doacross_num_loops`.
  }] # clausesDescription;
  let hasVerifier = true;
}

def OrderedRegionOp
    : OpenMP_Op<"ordered.region", [], [OpenMP_ParallelizationLevelClause], singleRegion = true> {
  let summary = "Runs its region in the order of the enclosing loop's iterations";
  let description = [{
    If that loop is an `omp.wsloop`, it has `ordered(0)`.
  }] # clausesDescription;
  let hasVerifier = true;
}

//--- Cancellation ---------------------------------------------------------------------------------

def CancelOp : OpenMP_Op<"cancel", [], [OpenMP_CancelDirectiveNameClause, OpenMP_IfClause]> {
  let summary = "Cancels the construct around it";
  let description = [{
    That construct has neither `nowait` nor `ordered`.
  }] # clausesDescription;
  let hasVerifier = true;
}

def CancellationPointOp : OpenMP_Op<"cancellation_point", [], [OpenMP_CancelDirectiveNameClause]> {
  let summary = "Leaves the construct around it, if that has been cancelled";
  let hasVerifier = true;
}

//--- Atomic accesses ------------------------------------------------------------------------------

class OpenMP_AtomicOp<string kind, list<Trait> traits = []>
    : OpenMP_Op<"atomic." # kind, traits, [OpenMP_HintClause, OpenMP_MemoryOrderClause]>;

def AtomicReadOp : OpenMP_AtomicOp<"read"> {
  let summary = "Atomically loads an `element_type` from `x`, and stores it at `v`";
  let arguments = !con((ins OpenMP_PointerLikeType:$x, OpenMP_PointerLikeType:$v,
                            TypeAttr:$element_type), clausesArgs);
  let assemblyFormat = "$v `=` $x " # clausesAssemblyFormat #
                       " `:` type($v) `,` type($x) `,` $element_type attr-dict";
  let hasVerifier = true;
}

def AtomicWriteOp : OpenMP_AtomicOp<"write"> {
  let summary = "Atomically stores `expr` at `x`";
  let arguments = !con((ins OpenMP_PointerLikeType:$x, AnyType:$expr), clausesArgs);
  let assemblyFormat =
      "$x `=` $expr " # clausesAssemblyFormat # " `:` type($x) `,` type($expr) attr-dict";
  let hasVerifier = true;
}

def AtomicUpdateOp : OpenMP_AtomicOp<"update", [
    RecursiveMemoryEffects, SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "Atomically replaces the value at `x` by what its region makes of it";
  let description = [{
    ```mlir
    omp.atomic.update %x : memref<i32> {
    ^bb0(%old: i32):
      %new = arith.addi %old, %one : i32
      omp.yield(%new : i32)
    }
    ```
  }] # clausesDescription;
  let arguments = !con(
      (ins Arg<OpenMP_PointerLikeType, "the variable's address", [MemRead, MemWrite]>:$x,
           OptionalAttr<AtomicControlAttr>:$atomic_control), clausesArgs);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = clausesAssemblyFormat # " $x `:` type($x) $region attr-dict";
  let hasVerifier = true;
  let hasRegionVerifier = true;
}

def AtomicCaptureOp : OpenMP_AtomicOp<"capture", [
    RecursiveMemoryEffects, SingleBlockImplicitTerminator<"TerminatorOp">]> {
  let summary = "Reads and changes one variable in a single atomic step";
  let description = [{
    The region holds an update and then a read, or a read and then an update or a write. Those two
    ops have no clauses of their own.
  }] # clausesDescription;
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = clausesAssemblyFormat # " $region attr-dict";
  let hasRegionVerifier = true;
}

#endif // OPGEN_OPENMP_SYNCHRONIZATION_OPS
