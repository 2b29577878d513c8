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
def Deep : RustPred<!interleave(!listsplat("!", 10000), "") # "true">;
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
  let mnemonic = "pair";
  let hasCustomAssemblyFormat = 1;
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
def Unquoted : With<(ins DefaultValuedAttr<StrAttr, "hello">:$a)>;
def Unqualified : With<(ins DefaultValuedAttr<Speed, "fast">:$a)>;
def Constants : With<(ins DefaultValuedAttr<I32Attr, "kLanes">:$a, DefaultValuedAttr<I32Attr, "INT_MAX">:$b)>;
def GoodDefaults : With<(ins DefaultValuedAttr<Speed, "Speed::Fast">:$a, DefaultValuedStrAttr<StrAttr, "x">:$b)>;

// These names are a problem only in a target language.
def Keywords : With<(ins I32:$type, I32:$final, I32:$self, I32:$gen, I32Attr:$size, I32:$size_attr, I32:$Size)>;
def ResultType : Demo_Type<"Result", "result">;

// One mistake in a class is one finding.
class Inherited : Demo_Op<!tolower(NAME), [AllTypesMatch<["a", "b"]>]> { let arguments = (ins I32:$a); }
def First : Inherited;
def Second : Inherited;

// An equal trait of an earlier op is not at fault.
def HasBoth : Unary<[AllRanksMatch<["input", "output"]>]>;
def LacksOne : Demo_Op<"lacks_one", [AllRanksMatch<["input", "output"]>]> { let arguments = (ins AnyTensor:$input); }

def Built : Demo_Op<"built"> { let builders = [OpBuilder<(ins CArg<"int", "0">:$a, I32:$b)>]; }
def ListType : Demo_Type<"List", "list"> {
  let parameters = (ins Variadic<I32>:$elements);
  let hasCustomAssemblyFormat = 1;
}
def Dotted : Dialect { let name = "a.b"; }

def ReturnsOp : Demo_Op<"returns"> { let arguments = (ins Variadic<I32>:$operands, I32Attr:$type); }
def TypedOp : Demo_Op<"typed"> { let arguments = (ins I32:$type, I32Attr:$properties); }
def HiderOp : Demo_Op<"hider"> { let arguments = (ins I32:$properties, I32:$loc, I32Attr:$context); }
def TwinsOp : Demo_Op<"twins"> { let arguments = (ins I32:$a_b, I32:$aB, I32:$c, I32:$c_mutable); }
def BuildOp : Demo_Op<"build"> { let arguments = (ins I32:$build, I32:$clauses); }
def WritesOp : Demo_Op<"writes", [NoMemoryEffect, MemoryEffects<[MemWrite]>]>;
def ReadsOp : Demo_Op<"reads", [MemoryEffects<[]>]> { let arguments = (ins Arg<I32, "", [MemRead]>:$a); }

include "mlir/Pass/PassBase.td"
def Misspelt : InterfacePass<"misspelt", "FunctionOpInterfac">;
def BuiltIn : InterfacePass<"built-in", "mlir::FunctionOpInterface">;
def Costly : OpInterface<"Costly"> { let cppNamespace = "::demo"; }
def Unqualified : InterfacePass<"unqualified", "Costly">;
//~ 5: error: def already exists: Unqualified
