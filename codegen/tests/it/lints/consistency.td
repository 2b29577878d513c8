include "Demo.td"

// An attribute and a type may share a mnemonic; two types may not.
def BoxAttr : Demo_Attr<"Box", "box">;
def BoxType : Demo_Type<"Box", "box">;
def CrateType : Demo_Type<"Crate", "box">;

def SameSymbol : I32Enum<"SameSymbol", "", [I32EnumCase<"A", 0, "a">, I32EnumCase<"A", 1, "b">]>;
def SameSpelling : I32Enum<"SameSpelling", "", [I32EnumCase<"A", 0, "a">, I32EnumCase<"B", 1, "a">]>;
def TooWide : I32Enum<"TooWide", "", [I32EnumCase<"A", 0x100000000>]>;
def Read : I32BitEnumCaseBit<"Read", 0>;
def GroupOfOne : I32BitEnum<"GroupOfOne", "", [Read, BitEnumCaseGroup<"All", [Read]>]>;

def Sized : OpInterface<"Sized"> {
  let methods = [
    InterfaceMethod<"", "int", "size">,
    InterfaceMethod<"", "int", "size", (ins "int":$axis)>,
    InterfaceMethod<"", "long", "size">,
    InterfaceMethod<"", "void", "resize", (ins "int":$to, "int":$to)>,
    RustMethod<"", "fn cost(&self, cx: &Context) ->">,
    RustMethod<"", "fn weight(&self) -> u32", "let x = ; 1">,
    RustMethod<"", "fn height(&self) -> u32", "let x = 1; x">,
  ];
}
def Checked : OpInterface<"Checked">, RustVerifier<"if this { Ok(())">;
def ByHand : OpInterface<"ByHand">, RustInterface<"crate::">;

class Unary<list<Trait> traits> : Demo_Op<!tolower(NAME), traits> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
}
def Shapes : Unary<[AllShapesMatch<["input", "result"]>]>;
def MatchWith : Unary<[TypesMatchWith<"", "input", "ouput", "$_self">]>;
def Is : Unary<[TypeIs<"inptu", I32>]>;
def InCpp : Unary<[PredOpTrait<"", CPred<"$input.getType() != $other.getType()">>]>;
def ByPosition : Unary<[PredOpTrait<"", TCresVTEtIsSameAsOp<0, 1>>]>;
def Fine : Unary<[AllTypesMatch<["input", "output"]>, HasParent<"::mlir::func::FuncOp">]>;
def Nameless : Unary<[Symbol]>;
def Flat : Unary<[SymbolTable]>;
def Body : Unary<[SingleBlockImplicitTerminator<"Fine">]> { let regions = (region AnyRegion:$body); }
def OwnSegments : Demo_Op<"own_segments", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$a, Variadic<I32>:$b, DenseI32ArrayAttr:$operandSegmentSizes);
}
def PairType : TypeDef<Demo_Dialect, "Pair", [PredTypeTrait<"", CPred<"$first != $secnod">>]> {
  let parameters = (ins "int":$first, "int":$second);
}

def Speed : I32EnumAttr<"Speed", "", [I32EnumAttrCase<"Slow", 0>, I32EnumAttrCase<"Fast", 1>]>;
class With<dag inputs> : Demo_Op<!tolower(NAME)> { let arguments = inputs; }
def NoSuchCase : With<(ins DefaultValuedAttr<Speed, "Speed::Medium">:$a)>;
def NotPositive : With<(ins ConfinedAttr<DefaultValuedAttr<I32Attr, "0">, [IntPositive]>:$a)>;
def NotPositiveInside : With<(ins DefaultValuedAttr<ConfinedAttr<I32Attr, [IntPositive]>, "-1">:$a)>;
def TooBig : With<(ins DefaultValuedAttr<I8Attr, "300">:$a)>;
def NotAString : With<(ins DefaultValuedAttr<StrAttr, "1">:$a)>;
def NotABool : With<(ins DefaultValuedAttr<BoolAttr, "\"yes\"">:$a)>;
def NotAnInteger : With<(ins DefaultValuedAttr<I64Attr, "1.5">:$a)>;
def NotAnIntegerProperty : With<(ins DefaultValuedProp<I64Prop, "\"one\"">:$a)>;
def GoodDefaults : With<(ins DefaultValuedAttr<Speed, "Speed::Fast">:$a, DefaultValuedStrAttr<StrAttr, "x">:$b)>;

// These names are a problem only in a target language.
def Keywords : With<(ins I32:$type, I32:$final, I32:$self, I32:$gen, I32Attr:$size, I32:$size_attr, I32:$Size)>;
def ResultType : Demo_Type<"Result", "result">;

// One mistake in a class is one finding.
class Inherited : Demo_Op<!tolower(NAME), [AllTypesMatch<["a", "b"]>]> { let arguments = (ins I32:$a); }
def First : Inherited;
def Second : Inherited;
