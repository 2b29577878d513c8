// What the definitions in this directory share.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/Rust.td"

def Demo_Dialect : Dialect {
  let name = "demo";
  let cppNamespace = "::demo";
}

class Demo_Op<string mnemonic, list<Trait> traits = []> : Op<Demo_Dialect, mnemonic, traits>;

class Demo_Type<string name, string keyword> : TypeDef<Demo_Dialect, name> {
  let mnemonic = keyword;
}

class Demo_Attr<string name, string keyword> : AttrDef<Demo_Dialect, name> {
  let mnemonic = keyword;
}
