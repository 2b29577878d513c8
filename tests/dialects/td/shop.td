// A dialect as it is written for C++. It is generated as it stands, with hooks and without.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributes.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/BuiltinTypes.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::mlir::shop";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
  let hasConstantMaterializer = 1;
  let useDefaultTypePrinterParser = 1;
  let extraClassDeclaration = [{ void registerTypes(); }];
}

class Shop_Op<string mnemonic, list<Trait> traits = []> : Op<Shop_Dialect, mnemonic, traits>;

def Shop_Priced : OpInterface<"Priced"> {
  let cppNamespace = "::mlir::shop";
  let methods = [
    InterfaceMethod<"The price in cents.", "int64_t", "getPrice", (ins "unsigned":$count)>,
    InterfaceMethod<"Takes off a share.", "void", "discount", (ins "double":$share)>
  ];
  let verify = [{ return detail::verifyPriced($_op); }];
}

def Shop_CrateType : TypeDef<Shop_Dialect, "Crate"> {
  let mnemonic = "crate";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "::mlir::Type":$elementType);
  let builders = [TypeBuilderWithInferredContext<(ins "::mlir::Type":$element), [{
    return $_get(element.getContext(), {}, element);
  }]>];
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{ int64_t getRank() const { return getShape().size(); } }];
}

def Shop_Perishable : Type<CPred<"::mlir::shop::isPerishable($_self)">, "perishable goods">;
def Shop_Fragile : Type<CPred<"::mlir::shop::isFragile($_self)">, "fragile goods">;
def Shop_Audited : NativeOpTrait<"Audited"> { let cppNamespace = "::mlir::shop"; }

def Shop_StockOp : Shop_Op<"stock", [ConstantLike, Pure, AllTypesMatch<["value", "result"]>,
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins F64ElementsAttr:$value);
  let results = (outs F64Tensor:$result);
  let builders = [
    OpBuilder<(ins "::mlir::DenseElementsAttr":$value), [{ build($_builder, $_state, value.getType(), value); }]>,
    OpBuilder<(ins "double":$value, CArg<"bool", "false">:$splat)>
  ];
  let assemblyFormat = "attr-dict $value";
  let hasFolder = 1;
}

def Shop_SellOp : Shop_Op<"sell", [DeclareOpInterfaceMethods<Shop_Priced>, Shop_Audited]> {
  let arguments = (ins Arg<AnyMemRef, "the shelf", [MemRead, MemWrite]>:$shelf,
                       ConfinedAttr<I64Attr, [IntPositive]>:$count);
  let assemblyFormat = "$count `from` $shelf attr-dict `:` type($shelf)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
  let extraClassDeclaration = [{ ::mlir::MemRefType getShelfType(); }];
  let extraClassDefinition = [{ ::mlir::MemRefType $cppClass::getShelfType() { return getShelf().getType(); } }];
}

def Shop_ChillOp : Shop_Op<"chill"> {
  let arguments = (ins Shop_Perishable:$goods, Optional<Shop_Fragile>:$glass, I32Attr:$degrees);
  let assemblyFormat = "custom<Celsius>($degrees) `(` operands `)` attr-dict `:` type(operands)";
}

def Shop_PackOp : Shop_Op<"pack", [InferTypeOpAdaptor, DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
                                   DeclareOpInterfaceMethods<ConditionallySpeculatable>]> {
  let arguments = (ins AnyType:$item);
  let results = (outs Shop_CrateType:$crate);
}

def Shop_RelabelOp : Shop_Op<"relabel", [DeclareOpInterfaceMethods<CastOpInterface>, Pure, SameOperandsAndResultShape]> {
  let arguments = (ins AnyTensor:$input);
  let results = (outs AnyTensor:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def Shop_RecipeOp : Shop_Op<"recipe", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let builders = [OpBuilder<(ins "::llvm::StringRef":$name, "::mlir::FunctionType":$type)>];
  let skipDefaultBuilders = 1;
  let hasCustomAssemblyFormat = 1;
}

def Shop_CookOp : Shop_Op<"cook", [DeclareOpInterfaceMethods<CallOpInterface>,
                                   DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Variadic<AnyType>);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, results)";
}

def Shop_ServeOp : Shop_Op<"serve", [Pure, ReturnLike, Terminator, ParentOneOf<["RecipeOp", "DailyOp"]>]> {
  let arguments = (ins Variadic<AnyType>:$dishes);
  let builders = [OpBuilder<(ins), [{ build($_builder, $_state, {}); }]>];
  let assemblyFormat = "attr-dict ($dishes^ `:` type($dishes))?";
}

def Shop_DailyOp : Shop_Op<"daily", [DeclareOpInterfaceMethods<LoopLikeOpInterface>, RecursiveMemoryEffects,
    DeclareOpInterfaceMethods<RegionBranchOpInterface>, SingleBlockImplicitTerminator<"ServeOp">]> {
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$body attr-dict";
  let hasRegionVerifier = 1;
}

def Shop_FloorOp : Shop_Op<"floor", [DeclareOpInterfaceMethods<RegionKindInterface>, NoTerminator, SymbolTable]> {
  let regions = (region SizedRegion<1>:$body);
}

def Shop_NextOp : Shop_Op<"next", [DeclareOpInterfaceMethods<BranchOpInterface>, Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let successors = (successor AnySuccessor:$target);
  let assemblyFormat = "$target (`(` $values^ `:` type($values) `)`)? attr-dict";
}
