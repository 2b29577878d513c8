// Formats, bounds and rules at the edges of what their values can be.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/PatternBase.td"
include "opgen/Rust.td"

def Edge : Dialect { let name = "edge"; }
class Edge_Op<string mnemonic, dag inputs, string format, list<Trait> traits = []>
    : Op<Edge, mnemonic, traits>, Allow<["warnings"]> {
  let arguments = inputs;
  let assemblyFormat = format # " attr-dict";
}

def Fill : I32Enum<"Fill", "", [I32EnumCase<"None", 0, "none">, I32EnumCase<"All", 1, "all">]>;
def Access : I32BitEnum<"Access", "", [I32BitEnumCaseBit<"R", 0, "r">, I32BitEnumCaseBit<"W", 1, "w">]> {
  let separator = ", ";
}
def Mode : I32BitEnum<"Mode", "", [I32BitEnumCaseBit<"X", 0, "x">, I32BitEnumCaseBit<"R", 1, "read-only">]>;

def GridType : TypeDef<Edge, "Grid">, Allow<["warnings"]> {
  let mnemonic = "grid";
  let parameters = (ins DefaultValuedParameter<"int", "1">:$rows, DefaultValuedParameter<"int", "3">:$columns);
  let assemblyFormat = "`<` params `>`";
}

def PairOp : Edge_Op<"pair", (ins OptionalProp<I32Prop>:$a, OptionalProp<I32Prop>:$b), "$a $b">;
def SkipOp : Edge_Op<"skip", (ins OptionalProp<I32Prop>:$a, UnitAttr:$all), "($a^)? (`none` $all^)?">;
def GapsOp : Edge_Op<"gaps", (ins ArrayProp<OptionalProp<I32Prop>>:$a), "$a">;
def FillOp : Edge_Op<"fill", (ins OptionalProp<EnumProp<Fill>>:$a), "$a">;
def GrantOp : Edge_Op<"grant", (ins ArrayProp<EnumProp<Access>>:$a), "$a">;
def OpenOp : Edge_Op<"open", (ins EnumProp<Mode>:$a), "$a">;
def SendOp : Edge_Op<"send", (ins Optional<I32>:$to, Variadic<I32>:$data),
                     "(`to` $to^ `(` $data `)`)?", [AttrSizedOperandSegments]>;
def EchoOp : Edge_Op<"echo", (ins Optional<AnyType>:$a), "(`(` $a^ `:` type($a) `)`)?",
                     [OptionalTypesMatchWith<"same", "a", "r", "$_self">]> {
  let results = (outs Optional<AnyType>:$r);
}

def ZeroOp : Edge_Op<"zero", (ins Attr<CPred<"cast<IntegerAttr>($_self).getValue() == 0">, "zero">:$a), "$a">;
def LevelOp : Edge_Op<"level", (ins ConfinedAttr<UI8Attr, [IntPositive, IntMaxValue<200>]>:$a), "$a">;
def ByteOp : Edge_Op<"byte", (ins Attr<CPred<"cast<IntegerAttr>($_self).getValue() != 255">, "not 255">:$a), "$a">;

def WideOp : Edge_Op<"wide", (ins I64Prop:$a), "$a">;
def NarrowOp : Edge_Op<"narrow", (ins IntProp<"int8_t">:$a), "$a">;
def : Pat<(WideOp $a), (NarrowOp $a)>;
def LongsOp : Edge_Op<"longs", (ins ArrayProp<I64Prop>:$a, I64Prop:$b), "$a $b">;
def ShortsOp : Edge_Op<"shorts", (ins ArrayProp<I32Prop>:$a, OptionalProp<I32Prop>:$b), "$a $b">;
def : Pat<(LongsOp $a, $b), (ShortsOp $a, $b)>;

def NamedOp : Edge_Op<"named", (ins OptionalAttr<I32Attr>:$low, OptionalAttr<I32Attr>:$high), "",
                      [PredOpTrait<"in order", CPred<"getLow() <= getHigh()">>]>;
def ReadOp : Edge_Op<"read", (ins OptionalAttr<I32Attr>:$low), "", [PredOpTrait<"small", CPred<"*getLow() < 4">>]>;
