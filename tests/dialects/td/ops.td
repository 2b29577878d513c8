// Every feature of op formats. The types and attributes come from another module, by an extern path.

include "data.td"
include "mlir/IR/Properties.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Ops_Dialect : Dialect {
  let name = "ops";
  let cppNamespace = "::ops";
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
}

class Ops_Op<string mnemonic, list<Trait> traits = []> : Op<Ops_Dialect, mnemonic, traits>;

def SinkOp : Ops_Op<"sink"> { let assemblyFormat = "attr-dict"; }

def GenericOp : Ops_Op<"generic"> { let arguments = (ins I32:$input, I32Attr:$count); }

//--- Attributes and properties --------------------------------------------------------------------

def AttributesOp : Ops_Op<"attributes"> {
  let arguments = (ins I32Attr:$int, F32Attr:$real, BoolAttr:$flag, StrAttr:$text, TypeAttr:$kind,
                       FlatSymbolRefAttr:$symbol, DenseI64ArrayAttr:$dense, StrArrayAttr:$words);
  let assemblyFormat = "$int `,` $real `,` $flag `,` $text `,` $kind `,` $symbol `,` $dense `,` $words attr-dict";
}

def EnumsOp : Ops_Op<"enums"> {
  let arguments = (ins Level:$level, SideAttr:$side, SideAttr:$full, DefaultValuedAttr<AccessAttr, "::data::Access::Read">:$access);
  let assemblyFormat = "$level $side qualified($full) (`access` `` $access^)? attr-dict";
}

def PropertiesOp : Ops_Op<"properties"> {
  let arguments = (ins I64Prop:$int, BoolProp:$flag, StringProp:$text, IntArrayProp<I32Prop>:$ints,
                       ArrayProp<StringProp>:$words, EnumProp<Side>:$side,
                       NamedEnumPropWithAttrForm<Access, "access", AccessAttr>:$access,
                       OptionalProp<I64Prop>:$maybe, DefaultValuedProp<I32Prop, "3">:$tries, UnitProp:$loud);
  let assemblyFormat = [{
    $int `,` $flag `,` $text `,` $ints `,` $words `,` $side `,` $access
    (`maybe` $maybe^)? (`tries` $tries^)? (`loud` $loud^)? attr-dict
  }];
}

def PropDictOp : Ops_Op<"prop_dict"> {
  let arguments = (ins I32Attr:$attribute, ConfinedProp<I64Prop, CPred<"$_self >= 0">, "natural number">:$count,
                       DefaultValuedProp<BoolProp, "true">:$on);
  let assemblyFormat = "prop-dict attr-dict";
}

//--- Groups ---------------------------------------------------------------------------------------

def ElseOp : Ops_Op<"else"> {
  let arguments = (ins Optional<AnyType>:$value, UnitAttr:$late);
  let assemblyFormat = "(`some` $value^ `:` type($value)) : (`none`)? (`early`) : (`late` $late^)? attr-dict";
}

def OilistOp : Ops_Op<"oilist", [AttrSizedOperandSegments]> {
  let arguments = (ins Optional<I32>:$size, Variadic<AnyType>:$inputs, OptionalAttr<StrAttr>:$label,
                       UnitAttr:$nowait);
  let assemblyFormat = [{
    oilist(`size` `(` $size `)` | `inputs` `(` $inputs `:` type($inputs) `)` | `label` $label | `nowait` $nowait)
    attr-dict
  }];
}

def ListsOp : Ops_Op<"lists"> {
  let arguments = (ins VariadicOfVariadic<AnyType, "sizes">:$lists, DenseI32ArrayAttr:$sizes);
  let assemblyFormat = "`[` $lists `:` type($lists) `]` attr-dict";
}

def HalvesOp : Ops_Op<"halves", [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<I32>:$left, Variadic<I32>:$right);
  let assemblyFormat = "`(` $left `)` `(` $right `)` attr-dict";
}

def ResultsOp : Ops_Op<"results", [AttrSizedResultSegments]> {
  let results = (outs Optional<AnyType>:$head, Variadic<AnyType>:$tail);
  let assemblyFormat = "attr-dict `(` type($head) `)` `(` type($tail) `)`";
}

//--- Blocks and regions ---------------------------------------------------------------------------

def JumpOp : Ops_Op<"jump", [Terminator]> {
  let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$others);
  let assemblyFormat = "$first `[` $others `]` attr-dict";
}

def EndOp : Ops_Op<"end", [Terminator, HasParent<"CasesOp">]> { let assemblyFormat = "attr-dict"; }

def CasesOp : Ops_Op<"cases", [SingleBlockImplicitTerminator<"EndOp">]> {
  let regions = (region AnyRegion:$fallback, VariadicRegion<SizedRegion<1>>:$cases);
  let assemblyFormat = "attr-dict-with-keyword `(` $cases `)` (`else` $fallback^)?";
}

def EverythingOp : Ops_Op<"everything", [Terminator, NoTerminator]> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let regions = (region VariadicRegion<AnyRegion>:$bodies);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
  let assemblyFormat = "`(` operands `)` `[` successors `]` `(` regions `)` attr-dict `:` functional-type(operands, results)";
}

//--- Types ----------------------------------------------------------------------------------------

def QualifiedOp : Ops_Op<"qualified"> {
  let arguments = (ins PairType:$bare, PairType:$full, UnitType:$built);
  let assemblyFormat = "$bare `,` $full `,` $built attr-dict `:` type($bare) `,` qualified(type($full))";
}

def SameOp : Ops_Op<"same", [SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$a, AnyType:$b);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$a `,` $b attr-dict `:` type($a)";
}

def LiteralOp : Ops_Op<"literal", [AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
}

def FirstOp : Ops_Op<"first", [TypesMatchWith<"the result is the first of the pair", "pair", "result",
                                              "::llvm::cast<::data::PairType>($_self).getFirst()">]> {
  let arguments = (ins PairType:$pair);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$pair attr-dict `:` type($pair)";
}

def TupleOp : Ops_Op<"tuple", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins Variadic<AnyType>:$items);
  let results = (outs AnyTuple:$result);
  let assemblyFormat = "`(` $items `:` type($items) `)` attr-dict";
}

//--- Hand-written text ----------------------------------------------------------------------------

def SpacesOp : Ops_Op<"spaces"> {
  let arguments = (ins I32:$a, I32:$b);
  let assemblyFormat = "` ` `(` ` ` $a `` `+` `` $b `)` `\\n` `done` attr-dict";
}

def CustomOp : Ops_Op<"custom"> {
  let arguments = (ins Variadic<AnyType>:$values, DenseI32ArrayAttr:$weights, OptionalAttr<I64Attr>:$scale);
  let assemblyFormat = [{
    `(` custom<Typed>($values, type($values)) `)` custom<Weights>($weights, ref($values), "by")
    (custom<Scale>($scale)^)? attr-dict
  }];
}

def SettingsOp : Ops_Op<"settings"> {
  let arguments = (ins I64Prop:$count);
  let assemblyFormat = "custom<Settings>(prop-dict) attr-dict";
}

def ElementsOp : Ops_Op<"elements", [ShapedTypeMatchesElementCountAndTypes<"whole", "parts">]> {
  let arguments = (ins Variadic<AnyType>:$parts);
  let results = (outs AnyStaticShapeTensor:$whole);
  let assemblyFormat = "`[` $parts `]` attr-dict `:` type($whole)";
}

def ByHandOp : Ops_Op<"by_hand"> {
  let arguments = (ins Index:$input, StrAttr:$label);
  let results = (outs Index:$result);
  let hasCustomAssemblyFormat = 1;
}
