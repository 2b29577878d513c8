// Definitions, apart from their formats. A def whose name starts with `Ok` is accepted.
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
def D : Dialect { let name = "d"; }
class O<dag args = (ins), dag rets = (outs), list<Trait> list_ = []> : Op<D, NAME, list_> {
  let arguments = args;
  let results = rets;
}
class T<dag params = (ins)> : TypeDef<D, NAME> {
  let mnemonic = NAME;
  let parameters = params;
}

// Members.
def StringArgument : O<(ins "int":$a)> { let assemblyFormat = "$a attr-dict"; }
def RegionArgument : O<(ins AnyRegion:$a)>;
def AttributeResult : O<(ins), (outs I32Attr:$r)>;
def UnnamedAttribute : O<(ins I32Attr)>;
def DerivedArgument : O<(ins DerivedAttr<"int", "return 1;">:$a)>;
def StoredField : O { Attr width = I32Attr; }
def ResultsAsIns : O<(ins), (ins I32:$r)>;
def NameTwice : O<(ins I32:$value), (outs I32:$value)>;
def NoBuilder : O<(ins DefaultValuedOptionalAttr<AnyI32Attr, "1">:$a)>;
def NoBuilders : O { let skipDefaultBuilders = 1; }
def NoDialect : O { let opDialect = ?; }
def TypeOfProperty : O<(ins I32Prop:$p), (outs AnyType:$r), [AllTypesMatch<["p", "r"]>]>;
def OkUnnamed : O<(ins I32, I32), (outs I32, I32)>;
def OkBareRegion : O { let regions = (region RegionConstraint<CPred<"true">>:$body); }

// Variadic groups.
def Unsized : O<(ins Variadic<I32>:$a, Optional<I32>:$b)>;
def NeedlesslySized : O<(ins), (outs Variadic<I32>:$r), [AttrSizedResultSegments]>;
def SizedTwice : O<(ins Variadic<I32>:$a, Variadic<I32>:$b), (outs),
                   [AttrSizedOperandSegments, SameVariadicOperandSize]>;
def NestedResult : O<(ins), (outs VariadicOfVariadic<I32, "sizes">:$r)>;
def EarlyVariadic : O { let regions = (region VariadicRegion<AnyRegion>:$a, AnyRegion:$b); }
def UnnamedVariadic : O { let regions = (region VariadicRegion<AnyRegion>); }

// Traits.
def Late : O<(ins), (outs), [Scalarizable, Elementwise]>;
def Absent : O<(ins), (outs), [Vectorizable]>;
def TypeTrait : O<(ins), (outs), [NativeTypeTrait<"Small">]>;
def OkOrdered : O<(ins), (outs), [Elementwise, ElementwiseMappable]>;

// Attributes and types.
def NoSyntax : T<(ins "int":$a)>;
def TwoSyntaxes : T { let assemblyFormat = "`x`"; let hasCustomAssemblyFormat = 1; }
def NoAccessors : T { let assemblyFormat = "`x`"; let genAccessors = 0; }
def NoMnemonic : T { let mnemonic = ?; let typeName = "d.x"; let hasCustomAssemblyFormat = 1; }
def UnnamedParameter : T<(ins "int")> { let hasCustomAssemblyFormat = 1; }
def AttrParameter_ : T<(ins I64Attr:$a)> { let hasCustomAssemblyFormat = 1; }
def RawApInt : T<(ins "::llvm::APInt":$a)> { let hasCustomAssemblyFormat = 1; }
def OkApInt : T<(ins APIntParameter<"">:$a)> { let hasCustomAssemblyFormat = 1; }
