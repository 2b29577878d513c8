// The `ub` dialect.

#ifndef OPGEN_UB_DIALECT
#define OPGEN_UB_DIALECT

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def UB_Dialect : Dialect {
  let name = "ub";
  let cppNamespace = "::mlir::ub";
  let summary = "Undefined behaviour, now or deferred";
  let useDefaultAttributePrinterParser = true;
}

def PoisonAttrInterface : AttrInterface<"PoisonAttrInterface"> {
  let cppNamespace = "::mlir::ub";
  let description = "Marks an attribute that stands for a value which is poison, wholly or in part.";
}

class UB_Attr<string name, string attrMnemonic, list<Trait> traits = []>
    : AttrDef<UB_Dialect, name, traits> {
  let mnemonic = attrMnemonic;
}

def UB_PoisonAttr : UB_Attr<"Poison", "poison", [PoisonAttrInterface]> {
  let summary = "A value that is wholly poison";
}

// Any kind of poison. Left out, it is `#ub.poison`.
def UB_AnyPoison : Attr<PoisonAttrInterface.predicate, PoisonAttrInterface.summary> {
  let constBuilderCall = "::mlir::ub::PoisonAttr::get($_builder.getContext())";
}

class UB_Op<string mnemonic, list<Trait> traits = []> : Op<UB_Dialect, mnemonic, traits>;

def UB_PoisonOp : UB_Op<"poison", [ConstantLike, Pure]> {
  let summary = "A poison value of any type";
  let description = [{
    Arithmetic on poison gives poison. It is harmless until something depends on it, as a branch
    does. The attribute can say more, such as which elements of a vector are poison.

    ```mlir
    %unset = ub.poison : i32
    ```
  }];
  let arguments = (ins DefaultValuedAttr<UB_AnyPoison, "{}">:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict (`<` $value^ `>`)? `:` type($result)";
}

def UB_UnreachableOp : UB_Op<"unreachable", [Terminator]> {
  let summary = "Ends a block whose end control never reaches";
  let assemblyFormat = "attr-dict";
}

#endif // OPGEN_UB_DIALECT
