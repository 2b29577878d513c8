// The `omp` dialect's own record, and its types.

#ifndef OPGEN_OPENMP_DIALECT
#define OPGEN_OPENMP_DIALECT

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "opgen/Rust.td"

def OpenMP_Dialect
    : Dialect, RustInitializer<[{ crate::dialects::omp::attach_interfaces(cx); }]> {
  let name = "omp";
  let cppNamespace = "::mlir::omp";
  let summary = "The constructs and clauses of OpenMP, as Flang and MLIR exchange them";
  let description = [{
    A directive is an op, and its structured block is a region. A clause is a group of operands
    and attributes that is the same on every op that has it.

    A loop construct is a *wrapper*: its region holds one op, either another wrapper or the
    `omp.loop_nest` that gives the iteration space. The leaves of a composite construct, such as
    `distribute parallel do`, each carry the attribute `omp.composite`.

    Some clauses give the region a name of its own for each variable: `private(@p %x -> %x_copy)`.
    Those names are the first arguments of the region's entry block.
  }];
  let useDefaultAttributePrinterParser = true;
  let useDefaultTypePrinterParser = true;
}

class OpenMP_Type<string name, string typeMnemonic> : TypeDef<OpenMP_Dialect, name> {
  let mnemonic = typeMnemonic;
}

// A type's summary is part of the errors that tests match on, so these two are worded as in MLIR.
def OpenMP_MapBoundsType : OpenMP_Type<"MapBounds", "map_bounds_ty"> {
  let summary = "Type for representing omp map clause bounds information";
  let description = "One dimension of an array section. Only `omp.map.bounds` makes one.";
}

def CanonicalLoopInfoType : OpenMP_Type<"CanonicalLoopInfo", "cli"> {
  let summary = "Type for representing a reference to a canonical loop";
  let description = [{
    A name for a loop, by which a loop transformation refers to it. It has no value at run time.
  }];
}

#endif // OPGEN_OPENMP_DIALECT
