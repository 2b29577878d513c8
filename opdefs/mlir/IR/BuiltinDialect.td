// The dialect that every context has.

#ifndef OPGEN_BUILTIN_DIALECT
#define OPGEN_BUILTIN_DIALECT

include "mlir/IR/OpBase.td"

def Builtin_Dialect : Dialect {
  let name = "builtin";
  let cppNamespace = "::mlir";
  let summary = "Modules, and the types and attributes that all dialects share";
}

// As a last base class, sets these fields of a builtin type or attribute.
class _Holds<string text, dag contents = (ins)> {
  string summary = text;
  dag parameters = contents;
}

#endif // OPGEN_BUILTIN_DIALECT
