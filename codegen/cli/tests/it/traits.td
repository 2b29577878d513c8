// Ops whose traits tell a pass less than it may seem.

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def D : Dialect { let name = "d"; }

class Plain<string mnemonic, list<Trait> traits, dag takes = (ins), dag gives = (outs I32)> : Op<D, mnemonic, traits> {
  let arguments = takes;
  let results = gives;
}
class Holder<string mnemonic, list<Trait> traits, dag takes = (ins)> : Plain<mnemonic, traits, takes, (outs)> {
  let regions = (region AnyRegion:$body);
}
defvar Named = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);

def UseOp : Plain<"use", [], (ins Variadic<AnyType>), (outs)>;
def BoxOp : Holder<"box", [NoTerminator]>;
def TableOp : Holder<"table", [NoTerminator, SymbolTable, SingleBlock]>;

def SignedOp : Plain<"signed", [Pure, ConstantLike], (ins I32Attr:$value, UnitAttr:$negated)>;
def LooseOp : Plain<"loose", [Pure, ConstantLike], (ins AnyAttr:$value)>;
def BoxedOp : Plain<"boxed", [Pure, ConstantLike, HasParent<"BoxOp">], (ins I32Attr:$value)>;
def AddressOp : Plain<"address", [Pure, ConstantLike], (ins FlatSymbolRefAttr:$symbol)>;

def NotOp : Plain<"not", [Pure, Involution, SameOperandsAndResultType], (ins I32, Optional<I32>)>;
def ToggleOp : Plain<"toggle", [MemoryEffects<[MemWrite]>, Involution, SameOperandsAndResultType], (ins I32)>;
def ScaleOp : Plain<"scale", [Pure, Commutative], (ins F32, I32)>;

def Bells : EffectOpInterfaceBase<"Bells", "::d::Effect">;
def Ring : SideEffect<Bells, "Ring", DefaultResource, 0, PartialEffect>;
def RingOp : Plain<"ring", [], (ins Arg<I32, "", [Ring]>:$bell, Arg<I32, "", [MemRead]>:$rope), (outs)>;

def GlobalOp : Plain<"global", [Symbol], Named, (outs)>;
def KeptOp : Plain<"kept", [Symbol], Named, (outs)> {
  let extraClassDeclaration = "bool canDiscardOnUseEmpty() { return false; }";
}
def AskedOp : Plain<"asked", [DeclareOpInterfaceMethods<Symbol, ["canDiscardOnUseEmpty"]>], Named, (outs)>;

def ThunkOp : Holder<"thunk", [Symbol, CallableOpInterface, IsolatedFromAbove, NoTerminator],
                     !con(Named, (ins TypeAttrOf<FunctionType>:$function_type))>;
def CallOp : Plain<"call", [CallOpInterface], (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$arguments)>;
def EarlyOp : Plain<"early", [Terminator], (ins I32), (outs)>;
