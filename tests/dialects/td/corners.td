// Definitions at the edges of ODS. They need no hook, so they are only ever loaded.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "opgen/Rust.td"

def Corners_Dialect : Dialect { let name = "corners"; }
class Corners_Op<string name, list<Trait> traits = []> : Op<Corners_Dialect, name, traits>;

def Corners_RangeAttr : AttrDef<Corners_Dialect, "Range"> {
  let mnemonic = "range";
  let parameters = (ins "int8_t":$low, "uint8_t":$high, "bool":$open);
  let assemblyFormat = "`<` params `>`";
}

def Corners_ListsAttr : AttrDef<Corners_Dialect, "Lists"> {
  let mnemonic = "lists";
  let parameters = (ins ArrayRefParameter<"int64_t">:$first, ArrayRefParameter<"int64_t">:$second);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Corners_NoteOp : Corners_Op<"note"> {
  let arguments = (ins AnyAttr:$value);
  let assemblyFormat = "$value attr-dict";
}

def Corners_GlobalOp : Corners_Op<"global", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility);
  let results = (outs Optional<I32>:$address);
  let assemblyFormat = "($sym_visibility^)? $sym_name (`->` type($address)^)? attr-dict";
}

def Corners_RoutineOp : Corners_Op<"routine", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<StrAttr>:$sym_visibility, OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = true;
  let extraClassDeclaration = "bool isDeclaration() { return isExternal(); }";
}

def Corners_EndOp : Corners_Op<"end", [Terminator]> { let assemblyFormat = "attr-dict"; }

def Corners_PickOp : Corners_Op<"pick"> {
  let arguments = (ins Variadic<Index>:$values, DenseI64ArrayAttr:$numbers);
  let assemblyFormat = "custom<DynamicIndexList>($values, $numbers) attr-dict";
}

def Corners_Axis : AttrConstraint<
    CPred<[{ ::llvm::cast<::mlir::IntegerAttr>($_self).getInt() < $_op.getNumOperands() }]>,
    "that names an operand">;

def Corners_ChooseOp : Corners_Op<"choose"> {
  let arguments = (ins Variadic<Index>:$values, ConfinedAttr<I64Attr, [Corners_Axis]>:$which_one);
  let assemblyFormat = "$which_one `of` `(` $values `)` attr-dict";
}

// Its format has no place for `$level`, and for `$weight` only beside a value.
def Corners_MarkOp : Corners_Op<"mark">, Allow<["unprinted-argument"]> {
  let arguments = (ins Variadic<Index>:$values, OptionalAttr<I32Attr>:$weight,
                       DefaultValuedProp<I64Prop, "1">:$level);
  let assemblyFormat = "(`of` $values^ `by` $weight)? attr-dict";
}

def Corners_PairsOp : Corners_Op<"pairs", [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<Index>:$keys, Variadic<Index>:$values);
  let assemblyFormat = "`(` $keys `)` `to` `(` $values `)` attr-dict";
}

def Corners_ScopeOp : Corners_Op<"scope", [SingleBlockImplicitTerminator<"EndOp">]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}

def Corners_SameOp : Corners_Op<"same", [SameOperandsAndResultType]> {
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let results = (outs AnyType:$output);
  let assemblyFormat = "operands attr-dict `:` type($output)";
}

def Corners_PlainType : TypeDef<Corners_Dialect, "Plain"> { let mnemonic = "plain"; }

def Corners_MakeOp : Corners_Op<"make"> {
  let arguments = (ins OptionalAttr<TypeAttr>:$of, UnitAttr:$early,
                       VariadicOfVariadic<Index, "sizes">:$lists, DenseI32ArrayAttr:$sizes);
  let results = (outs Variadic<AnyType>:$made);
  let assemblyFormat = "($of^)? (`<` $early^ `>`)? (`from` $lists^)? attr-dict `->` `(` type($made) `)`";
}

def Corners_CountAttr : AttrDef<Corners_Dialect, "Count"> {
  let mnemonic = "count";
  let parameters = (ins "int":$count);
  let assemblyFormat = "$count";
}

def Corners_BagAttr : AttrDef<Corners_Dialect, "Bag"> {
  let mnemonic = "bag";
  let parameters = (ins OptionalParameter<"CountAttr">:$count);
  let assemblyFormat = "`<` (`of` $count^)? `>`";
}

def Corners_SmallOp : Corners_Op<"small"> {
  let results = (outs ConfinedType<AnyRankedTensor, [CPred<[{
    llvm::all_of(cast<ShapedType>($_self).getShape(), [](uint64_t size) { return size <= 4; })
  }]>], "small tensor">);
}
