// The old version of each change in diff.rs.

include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"

def Shop_Dialect : Dialect { let name = "shop"; }
class Shop_Op<string mnemonic, list<Trait> traits = []> : Op<Shop_Dialect, mnemonic, traits>;

def Carrier : I32EnumAttr<"Carrier", "", [I32EnumAttrCase<"Road", 0, "road">, I32EnumAttrCase<"Air", 1, "air">]>;
def Climate : I32Enum<"Climate", "", [I32EnumCase<"Dry", 0, "dry">, I32EnumCase<"Cold", 1, "cold">]>;
def ClimateAttr : EnumAttr<Shop_Dialect, Climate, "climate">;
def Goods : AnyTypeOf<[I32, I64]>;

def CrateType : TypeDef<Shop_Dialect, "Crate"> {
  let mnemonic = "crate";
  let parameters = (ins "int":$width, "int":$height, DefaultValuedParameter<"int", "9">:$depth);
  let assemblyFormat = "`<` $width `,` $height (`,` $depth^)? `>`";
}

def MoveOp : Shop_Op<"move", [Commutative]> {
  let summary = "Moves";
  let arguments = (ins Goods:$from, Goods:$to, Carrier:$carrier, OptionalAttr<StrAttr>:$label);
  let assemblyFormat = "$from `->` $to `in` $carrier attr-dict `:` type($from) `,` type($to)";
}

def PackOp : Shop_Op<"pack"> {
  let arguments = (ins Variadic<I32>:$items, ClimateAttr:$climate);
  let results = (outs CrateType:$packed);
  let assemblyFormat = "$climate $items attr-dict `:` type($packed)";
}

def CountOp : Shop_Op<"count", [ParentOneOf<["MoveOp", "ChooseOp"]>]> {
  let arguments = (ins
    I32:$lane,
    ConfinedAttr<I32Attr, [IntMinValue<1>]>:$limit,
    DefaultValuedOptionalAttr<I64Attr, "3">:$step);
  let assemblyFormat = "`(` $lane `)` attr-dict";
}

def ChooseOp : Shop_Op<"choose"> {
  let regions = (region AnyRegion:$then, AnyRegion:$otherwise);
  let assemblyFormat = "$then `else` $otherwise attr-dict";
}

def WeighOp : Shop_Op<"weigh"> {
  let arguments = (ins Type<CPred<"isLight($_self)">, "light">:$load);
}

def WaitOp : Shop_Op<"wait"> {
  let arguments = (ins DefaultValuedProp<I64Prop, "5">:$days);
  let assemblyFormat = "(`for` $days^)? attr-dict";
}

def PalletType : TypeDef<Shop_Dialect, "Pallet", [MemRefElementTypeInterface]> { let mnemonic = "pallet"; }
def HaltOp : Shop_Op<"halt", [Terminator]>;
def RestOp : Shop_Op<"rest"> { let arguments = (ins); let assemblyFormat = "attr-dict"; }

def Zone : I32EnumAttr<"Zone", "", [I32EnumAttrCase<"Near", 0>, I32EnumAttrCase<"Far", 1>]>;
def RouteOp : Shop_Op<"route"> {
  let arguments = (ins OptionalAttr<TypedArrayAttrBase<Zone, "zones">>:$zones, DefaultValuedAttr<I64Attr, "pick(1)">:$pace);
}

def BrandOp : Shop_Op<"brand"> { let arguments = (ins SymbolNameAttr:$sym_name); }

def BagType : TypeDef<Shop_Dialect, "Bag"> {
  let mnemonic = "bag";
  let parameters = (ins DefaultValuedParameter<"int", "fill(1)">:$size);
  let assemblyFormat = "(`<` $size^ `>`)?";
}

def DrumType : TypeDef<Shop_Dialect, "Drum"> {
  let mnemonic = "drum";
  let parameters = (ins "int":$seal, "int":$count);
  let assemblyFormat = "`<` custom<Seal>($seal) `,` $count `>`";
}

def WrapOp : Shop_Op<"wrap"> {
  let arguments = (ins UnitAttr:$foil, UnitAttr:$tape);
  let assemblyFormat = "oilist(`foil` $foil | `tape` $tape) attr-dict";
}

def TubeType : TypeDef<Shop_Dialect, "Tube"> {
  let mnemonic = "tube";
  let parameters = (ins "int":$bore, "int":$span);
  let assemblyFormat = "`<` struct(params) `>`";
}
// More.
