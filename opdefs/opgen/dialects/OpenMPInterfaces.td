// The interfaces of the `omp` dialect. Their methods are in the Rust traits of the same names, and
// have defaults unless the description says otherwise.

#ifndef OPGEN_OPENMP_INTERFACES
#define OPGEN_OPENMP_INTERFACES

include "mlir/IR/OpBase.td"
include "opgen/Rust.td"

class OpenMP_OpInterface<string name, string desc>
    : OpInterface<name>, RustInterface<"::opgen_runtime::dialects::omp::" # name> {
  let cppNamespace = "::mlir::omp";
  let description = desc;
}

def OpenMP_PointerLikeTypeInterface : TypeInterface<"PointerLikeType">,
    RustInterface<"::opgen_runtime::dialects::omp::PointerLikeType"> {
  let cppNamespace = "::mlir::omp";
  let description = "The type of a variable's address. A ranked `memref` is one.";
}

def BlockArgOpenMPOpInterface : OpenMP_OpInterface<"BlockArgOpenMPOpInterface", [{
  An op with clauses whose variables each have an argument in the entry block of its region.
}]>;

def ComposableOpInterface : OpenMP_OpInterface<"ComposableOpInterface", [{
  An op that can be a leaf of a composite construct.
}]>;

def DeclareTargetInterface : OpenMP_OpInterface<"DeclareTargetInterface", [{
  A function or a global that a `declare target` directive can name.
}]>;

def LoopTransformationInterface : OpenMP_OpInterface<"LoopTransformationInterface", [{
  An op that consumes loops or makes them. An implementer says which of its operands are which.
}]>;

def LoopWrapperInterface : OpenMP_OpInterface<"LoopWrapperInterface", [{
  A loop construct. It must have the traits `NoTerminator` and `SingleBlock`, and hold exactly one
  op: another wrapper or an `omp.loop_nest`.
}]>;

def MapClauseOwningOpInterface : OpenMP_OpInterface<"MapClauseOwningOpInterface", [{
  An op with a `map` clause.
}]>;

def OffloadModuleInterface : OpenMP_OpInterface<"OffloadModuleInterface", [{
  A module whose attributes say how it is compiled for offloading.
}]>;

def OutlineableOpenMPOpInterface : OpenMP_OpInterface<"OutlineableOpenMPOpInterface", [{
  An op whose region becomes a function of its own when it is lowered.
}]>;

#endif // OPGEN_OPENMP_INTERFACES
