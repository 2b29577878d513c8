// Interfaces whose methods are C++ in this file, and so need no hook. With HOOKED, ops whose methods do need one.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Yard_Dialect : Dialect {
  let name = "yard";
  let cppNamespace = "::yard";
}

class Yard_Op<string name, list<Trait> traits> : Op<Yard_Dialect, name, traits>;
class Yard_Interface<string name, list<Interface> bases = []> : OpInterface<name, bases> {
  let cppNamespace = "::yard";
}

def Yard_Side : I32EnumAttr<"Side", "a side", [I32EnumAttrCase<"Left", 0>, I32EnumAttrCase<"Right", 1>]> {
  let cppNamespace = "::yard";
}

def Yard_Loaded : Yard_Interface<"Loaded"> {
  let methods = [
    InterfaceMethod<"What it carries.", "::mlir::Value", "getCargo">,
    InterfaceMethod<"Its weight.", "int", "getWeight", (ins), "", "return 1;">,
    InterfaceMethod<"Its operands.", "unsigned", "getCount", (ins), "return $_op->getNumOperands();">
  ];
}

def Yard_Hoisted : Yard_Interface<"Hoisted", [Yard_Loaded]> {
  let methods = [
    InterfaceMethod<"Its region.", "::mlir::Region *", "getArm">,
    InterfaceMethod<"Its side.", "std::optional<Side>", "getSide">,
    InterfaceMethod<"Its name.", "::llvm::StringRef", "getLabel">,
    InterfaceMethod<"The rest.", "::mlir::ValueRange", "getRopes">,
    InterfaceMethod<"What is left.", "std::optional<int64_t>", "getSpare",
        (ins "int64_t":$limit, "::llvm::ArrayRef<int64_t>":$unused), "", [{
      int weight = ::llvm::cast<ConcreteOp>(this->getOperation()).getWeight();
      if (weight > limit)
        return std::nullopt;
      return limit - weight;
    }]>
  ];
}

def Yard_CartOp : Yard_Op<"cart", [Yard_Loaded]> { let arguments = (ins AnyType:$cargo); }

def Yard_CraneOp : Yard_Op<"crane", [Yard_Hoisted]> {
  let arguments = (ins AnyType:$hook, Variadic<AnyType>:$ropes, I32Attr:$tons, OptionalAttr<Yard_Side>:$side,
                       DefaultValuedStrAttr<StrAttr, "crane">:$label);
  let regions = (region AnyRegion:$body);
  let extraClassDeclaration = [{
    // int getWeight() { return 0; }
    int getWeight() { return getTons(); }
    ::mlir::Value getCargo() { return getHook(); }
    ::mlir::Region *getArm() { return &getBody(); }
    unsigned getCount() { return 99; }
  }];
}

#ifdef HOOKED
let arguments = (ins AnyType:$cargo) in {
  def Yard_DeclaredOp : Yard_Op<"declared", [DeclareOpInterfaceMethods<Yard_Loaded, ["getWeight"]>]>;
  let extraClassDeclaration = "int getWeight();" in def Yard_ElsewhereOp : Yard_Op<"elsewhere", [Yard_Loaded]>;
  let extraClassDeclaration = "int getWeight() { return weigh(getCargo()); }" in
  def Yard_OutsideOp : Yard_Op<"outside", [Yard_Loaded]>;
  let extraClassDeclaration = "int getWeight() { return getWeight(); }" in
  def Yard_EndlessOp : Yard_Op<"endless", [Yard_Loaded]>;
  def Yard_HalfOp : Yard_Op<"half", [Yard_Hoisted]>;
}
def Yard_NullOp : Yard_Op<"null", [Yard_Loaded]> { let arguments = (ins Optional<AnyType>:$cargo); }
#endif
