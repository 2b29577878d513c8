include "Demo.td"

// An attribute and a type may share a mnemonic; two types may not.
def BoxAttr : Demo_Attr<"Box", "box">;
def BoxType : Demo_Type<"Box", "box">;
def CrateType : Demo_Type<"Crate", "box">;
//~ 37: error[duplicate-mnemonic]: `BoxType` and `CrateType` are both called `!demo.box`

def SameSymbol : I32Enum<"SameSymbol", "", [I32EnumCase<"A", 0, "a">, I32EnumCase<"A", 1, "b">]>;
//~ 71: error[duplicate-enum-case]: `SameSymbol` has two cases called `A`
def SameSpelling : I32Enum<"SameSpelling", "", [I32EnumCase<"A", 0, "a">, I32EnumCase<"B", 1, "a">]>;
//~ 75: error[duplicate-enum-case]: `A` and `B` are both spelt `a`
def TooWide : I32Enum<"TooWide", "", [I32EnumCase<"A", 0x100000000>]>;
//~ 39: warning[enum-case-value]: the value 4294967296 of `A` does not fit in 32 bits
def Read : I32BitEnumCaseBit<"Read", 0>;
def GroupOfOne : I32BitEnum<"GroupOfOne", "", [Read, BitEnumCaseGroup<"All", [Read]>]>;

def Sized : OpInterface<"Sized"> {
  let methods = [
    InterfaceMethod<"", "int", "size">,
    InterfaceMethod<"", "int", "size", (ins "int":$axis)>,
    InterfaceMethod<"", "long", "size">,
//~ 34: warning[duplicate-definition]: `Sized` has two methods `size` with the same arguments
    InterfaceMethod<"", "void", "resize", (ins "int":$to, "int":$to)>,
//~ 66: error[duplicate-name]: the method `resize` has two arguments called `to`
    RustMethod<"", "fn cost(&self, cx: &Context) ->">,
//~ 21: error[invalid-rust]: this is not the signature of a Rust function: unexpected end of input, expected one of: `for`, parentheses, `unsafe`, `fn`, `extern`, identifier, `::`, `<`, `dyn`, square brackets, `*`, `&`, `!`, `impl`, `_`, lifetime
    RustMethod<"", "fn weight(&self) -> u32", "let x = ; 1">,
//~ 48: error[invalid-rust]: this is not the body of a Rust function: expected an expression
    RustMethod<"", "fn height(&self) -> u32", "let x = 1; x">,
  ];
}
def Checked : OpInterface<"Checked">, RustVerifier<"if this { Ok(())">;
//~ 53: error[invalid-rust]: this is not the body of a Rust function: its brackets, quotes or comments do not pair up
def Deep : RustPred<!interleave(!listsplat("!", 10000), "") # "true">;
//~ 45: error[invalid-rust]: this is not a Rust expression: it nests more than 32 deep
def ByHand : OpInterface<"ByHand">, RustInterface<"crate::">;
//~ 52: error[invalid-rust]: this is not a Rust path: unexpected end of input, expected identifier

class Unary<list<Trait> traits> : Demo_Op<!tolower(NAME), traits> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
}
def Shapes : Unary<[AllShapesMatch<["input", "result"]>]>;
//~ 47: error[unknown-name]: there is no operand, result or attribute called `result`
def MatchWith : Unary<[TypesMatchWith<"", "input", "ouput", "$_self">]>;
//~ 53: error[unknown-name]: there is no operand, result or attribute called `ouput`
def Is : Unary<[TypeIs<"inptu", I32>]>;
//~ 17: error[unknown-name]: there is no operand, result or attribute called `inptu`
def InCpp : Unary<[PredOpTrait<"", CPred<"$input.getType() != $other.getType()">>]>;
//~ 20: error[unknown-name]: there is no operand, result or attribute called `other`
def ByPosition : Unary<[PredOpTrait<"", TCresVTEtIsSameAsOp<0, 1>>]>;
//~ 25: error[unknown-name]: the op has no operand #1
def Fine : Unary<[AllTypesMatch<["input", "output"]>, HasParent<"::mlir::func::FuncOp">]>;
def Nameless : Unary<[Symbol]>;
//~ 5: warning[unsatisfiable-trait]: `Symbol` needs an attribute `$sym_name`, which the op does not declare
def Flat : Unary<[SymbolTable]>;
//~ 5: warning[unsatisfiable-trait]: `SymbolTable` needs an op with exactly one region
def Body : Unary<[SingleBlockImplicitTerminator<"Fine">]> { let regions = (region AnyRegion:$body); }
//~ 5: warning[unsatisfiable-trait]: the implicit terminator `demo.fine` lacks the trait `Terminator`
def OwnSegments : Demo_Op<"own_segments", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$a, Variadic<I32>:$b, DenseI32ArrayAttr:$operandSegmentSizes);
//~ 79: error[duplicate-name]: `AttrSizedOperandSegments` already gives the op an attribute called `operandSegmentSizes`
}
def PairType : TypeDef<Demo_Dialect, "Pair", [PredTypeTrait<"", CPred<"$first != $secnod">>]> {
//~ 47: error[unknown-name]: there is no parameter called `secnod`
  let mnemonic = "pair";
  let hasCustomAssemblyFormat = 1;
  let parameters = (ins "int":$first, "int":$second);
}

def Speed : I32EnumAttr<"Speed", "", [I32EnumAttrCase<"Slow", 0>, I32EnumAttrCase<"Fast", 1>]>;
class With<dag inputs> : Demo_Op<!tolower(NAME)> { let arguments = inputs; }
def NoSuchCase : With<(ins DefaultValuedAttr<Speed, "Speed::Medium">:$a)>;
//~ 54: warning[invalid-default]: the default of `$a` does not fit: `Speed` has no case `Medium`
def NotPositive : With<(ins ConfinedAttr<DefaultValuedAttr<I32Attr, "0">, [IntPositive]>:$a)>;
//~ 70: warning[invalid-default]: the default of `$a` does not fit: `0` does not satisfy the constraint: 32-bit signless integer attribute whose value is positive
def NotPositiveInside : With<(ins DefaultValuedAttr<ConfinedAttr<I32Attr, [IntPositive]>, "-1">:$a)>;
//~ 92: warning[invalid-default]: the default of `$a` does not fit: `-1` does not satisfy the constraint: 32-bit signless integer attribute whose value is positive
def TooBig : With<(ins DefaultValuedAttr<I8Attr, "300">:$a)>;
//~ 51: warning[invalid-default]: the default of `$a` does not fit: 300 does not fit in 8 bits
def NotAString : With<(ins DefaultValuedAttr<StrAttr, "1">:$a)>;
//~ 56: warning[invalid-default]: the default of `$a` does not fit: expected a string, found an integer
def NotABool : With<(ins DefaultValuedAttr<BoolAttr, "\"yes\"">:$a)>;
//~ 55: warning[invalid-default]: the default of `$a` does not fit: expected a bool, found a string
def NotAnInteger : With<(ins DefaultValuedAttr<I64Attr, "1.5">:$a)>;
//~ 58: warning[invalid-default]: the default of `$a` does not fit: expected an integer, found a float
def NotAnIntegerProperty : With<(ins DefaultValuedProp<I64Prop, "\"one\"">:$a)>;
//~ 66: warning[invalid-default]: the default of `$a` does not fit: expected an integer, found a string
def Unquoted : With<(ins DefaultValuedAttr<StrAttr, "hello">:$a)>;
//~ 54: warning[invalid-default]: the default of `$a` does not fit: `hello` is not a value in C++; `DefaultValuedStrAttr` adds the quotes
def Unqualified : With<(ins DefaultValuedAttr<Speed, "fast">:$a)>;
//~ 55: warning[invalid-default]: the default of `$a` does not fit: `fast` is not a value in C++; a case is written `Speed::Name`
def Constants : With<(ins DefaultValuedAttr<I32Attr, "kLanes">:$a, DefaultValuedAttr<I32Attr, "INT_MAX">:$b)>;
def GoodDefaults : With<(ins DefaultValuedAttr<Speed, "Speed::Fast">:$a, DefaultValuedStrAttr<StrAttr, "x">:$b)>;

// These names are a problem only in a target language.
def Keywords : With<(ins I32:$type, I32:$final, I32:$self, I32:$gen, I32Attr:$size, I32:$size_attr, I32:$Size)>;
//~ 31: warning[accessor-clash]: `$type` gives the C++ accessor `getType`, which every op has
//~ 106: warning[accessor-clash]: `$Size` and `$size` both give the C++ accessor `getSize`
def ResultType : Demo_Type<"Result", "result">;

// One mistake in a class is one finding.
class Inherited : Demo_Op<!tolower(NAME), [AllTypesMatch<["a", "b"]>]> { let arguments = (ins I32:$a); }
//~ 65: error[unknown-name]: there is no operand, result or attribute called `b`
def First : Inherited;
def Second : Inherited;

// An equal trait of an earlier op is not at fault.
def HasBoth : Unary<[AllRanksMatch<["input", "output"]>]>;
def LacksOne : Demo_Op<"lacks_one", [AllRanksMatch<["input", "output"]>]> { let arguments = (ins AnyTensor:$input); }
//~ 5: error[unknown-name]: there is no operand, result or attribute called `output`

def Built : Demo_Op<"built"> { let builders = [OpBuilder<(ins CArg<"int", "0">:$a, I32:$b)>]; }
//~ 89: error[wrong-record-kind]: expected a C++ type in a string, but this is the type constraint `I32`
def ListType : Demo_Type<"List", "list"> {
  let parameters = (ins Variadic<I32>:$elements);
//~ 40: error[wrong-record-kind]: parameter `elements` must be a C++ type or a parameter class, but is the type constraint `Variadic<...>`
  let hasCustomAssemblyFormat = 1;
}
def Dotted : Dialect { let name = "a.b"; }
//~ 36: warning[unreadable-name]: `a.b` cannot be read back as the name of a dialect

def ReturnsOp : Demo_Op<"returns"> { let arguments = (ins Variadic<I32>:$operands, I32Attr:$type); }
def TypedOp : Demo_Op<"typed"> { let arguments = (ins I32:$type, I32Attr:$properties); }
//~ 60: warning[accessor-clash]: `$type` gives the C++ accessor `getType`, which every op has
//~ 75: warning[accessor-clash]: `$properties` gives the C++ accessor `getProperties`, which every op has
def HiderOp : Demo_Op<"hider"> { let arguments = (ins I32:$properties, I32:$loc, I32Attr:$context); }
//~ 60: warning[accessor-clash]: `$properties` gives the C++ accessor `getProperties`, which every op has
def TwinsOp : Demo_Op<"twins"> { let arguments = (ins I32:$a_b, I32:$aB, I32:$c, I32:$c_mutable); }
//~ 70: warning[accessor-clash]: `$aB` and `$a_b` both give the C++ accessor `getAB`
//~ 87: warning[accessor-clash]: `$c_mutable` and `$c` both give the C++ accessor `getCMutable`
def BuildOp : Demo_Op<"build"> { let arguments = (ins I32:$build, I32:$clauses); }
//~ 60: warning[accessor-clash]: the op has a function `build` in Rust, so the accessor of `$build` gets a number
def WritesOp : Demo_Op<"writes", [NoMemoryEffect, MemoryEffects<[MemWrite]>]>;
//~ 51: warning[pure-with-effects]: `WritesOp` is `Pure` or `NoMemoryEffect`, but declares effects in its traits
def ReadsOp : Demo_Op<"reads", [MemoryEffects<[]>]> { let arguments = (ins Arg<I32, "", [MemRead]>:$a); }

include "mlir/Pass/PassBase.td"
def OnMisspelt : InterfacePass<"misspelt", "FunctionOpInterfac">;
//~ 45: warning[unknown-pass-anchor]: no record defines `FunctionOpInterfac`, so the pass may run on nothing
def OnBuiltIn : InterfacePass<"built-in", "mlir::FunctionOpInterface">;
def Costly : OpInterface<"Costly"> { let cppNamespace = "::demo"; }
def OnOwn : InterfacePass<"own", "Costly">;
def OnSlip : Pass<"slip", "demo.raeds">;
//~ 5: warning[unknown-pass-anchor]: the pass runs on `demo.raeds`, which no record defines
def WithRustType : Pass<"rust-type"> { let options = [Option<"n", "n", "u32", "\"four\"", "">]; }
//~ 80: warning[invalid-default]: the default of `n` does not fit: expected an integer, found a string
def ChildOp : Demo_Op<"child", [HasParent<"demo.reads">]>;
//~ 33: warning[unknown-op]: `demo.reads` is no class, which is what a trait names an op by
