// One use of each of the prelude's constraint classes that its own defs leave unused.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Sample_Dialect : Dialect {
  let name = "sample";
  let cppNamespace = "::sample";
}

defvar Elements = [I32, F32];
defvar Sizes = [2, 3];

def Sample_TypesOp : Op<Sample_Dialect, "types", [AttrSizedOperandSegments]> {
  let arguments = (ins
    Optional<I1>, Variadic<I1>, VariadicOfVariadic<I1, "groups">, DenseI32ArrayAttr:$groups,
    TypeAlias<I8>, TypeAlias<I8, "byte">, AnyTypeOf<Elements>, AnyTypeOf<Elements, "number">,
    AllOfType<[AnyTensor, AnyShaped]>, ConfinedType<AnyShaped, [HasRankPred], "ranked">,
    AnyIntOfWidths<Sizes>, SignlessIntOfWidths<Sizes>, SignedIntOfWidths<Sizes>,
    UnsignedIntOfWidths<Sizes>, FloatOfWidths<[16, 32]>, Complex<F32>, Complex<AnyFloat>,
    OpaqueType<"other", "handle", "a handle">, TupleOf<Elements>, NestedTupleOf<Elements>,
    ContainerType<F32, AnyComplex.predicate,
                  "::llvm::cast<::mlir::ComplexType>($_self).getElementType()", "pair">,
    PromisedTypeInterface<ShapedTypeInterface>, TensorOrMemRef<Elements>,
    Type<HasPromiseOrImplementsTypeInterface<ShapedTypeInterface>, "shaped">,

    VectorWithTrailingDimScalableOf<Elements>, VectorOfRank<Sizes>, FixedVectorOfRank<Sizes>,
    ScalableVectorOfRank<Sizes>, VectorOfRankAndType<Sizes, Elements>,
    FixedVectorOfRankAndType<Sizes, Elements>, VectorOfLengthAndType<Sizes, Elements>,
    FixedVectorOfLengthAndType<Sizes, Elements>, ScalableVectorOfLengthAndType<Sizes, Elements>,
    VectorOfMinMaxLengthAndType<2, 8, Elements>, FixedVectorOfShapeAndType<Sizes, F32>,
    ScalableVectorOfRankAndLengthAndType<[1], Sizes, Elements>,
    ShapedTypeWithNthDimOfSize<1, Sizes>, ShapedTypeWithNthDimOfSize<-2, Sizes>,
    VectorWithTrailingDimScalableOfSizeAndType<Sizes, Elements>,

    0DTensorOf<Elements>, 1DTensorOf<Elements>, 2DTensorOf<Elements>, 3DTensorOf<Elements>,
    4DTensorOf<Elements>, TensorRankOf<Elements, Sizes>, MemRefRankOf<Elements, Sizes>,
    AnyStridedMemRefOfRank<2>, StridedMemRefRankOf<Elements, Sizes>);
  let regions = (region SizedRegion<1>, MinSizedRegion<2>, MaxSizedRegion<3>,
                        VariadicRegion<AnyRegion>);
  let successors = (successor VariadicSuccessor<AnySuccessor>);
}

def Read : I32BitEnumAttrCaseBit<"Read", 0, "read">;
def Write : I32BitEnumAttrCaseBit<"Write", 1, "write">;
def Low : I32EnumAttrCase<"Low", 1, "low">;

let cppNamespace = "::sample" in {
  def Level : I32EnumAttr<"Level", "", [Low, I32EnumAttrCase<"High", 4>]>;
  def Wide : I64EnumAttr<"Wide", "wide", [I64EnumAttrCase<"Far", 4294967296>]> {
    let genSpecializedAttr = false;
  }
  def Access : I32BitEnumAttr<"Access", "access", [
      I32BitEnumAttrCaseNone<"none">, Read, Write, I32BitEnumAttrCaseGroup<"all", [Read, Write]>]>;
  def Mask8 : I8BitEnumAttr<"Mask8", "", [
      I8BitEnumAttrCaseNone<"a">, I8BitEnumAttrCaseBit<"b", 7>,
      I8BitEnumAttrCaseGroup<"c", [I8BitEnumAttrCase<"d", 3>]>]>;
  def Mask16 : I16BitEnumAttr<"Mask16", "", [
      I16BitEnumAttrCaseNone<"a">, I16BitEnumAttrCaseBit<"b", 15>,
      I16BitEnumAttrCaseGroup<"c", [I16BitEnumAttrCase<"d", 3>]>]>;
  def Mask64 : I64BitEnumAttr<"Mask64", "", [
      I64BitEnumAttrCaseNone<"a">, I64BitEnumAttrCaseBit<"b", 40>,
      I64BitEnumAttrCaseGroup<"c", [I64BitEnumAttrCase<"d", 3>]>]>;
  def Side : I32Enum<"Side", "", [I32EnumCase<"Left", 0, "left">, I32EnumCase<"Right", 1>]>;
  def Style : I8BitEnum<"Style", "style", [
      I8BitEnumCaseNone<"plain">, I8BitEnumCaseBit<"bold", 0>,
      BitEnumCaseGroup<"loud", [I8BitEnumCase<"big", 2>, I8BitEnumCaseBit<"red", 2>]>]>;
}

def Sample_SideAttr : EnumAttr<Sample_Dialect, Side, "side">;
def Sample_SidesAttr : ArrayOfAttr<Sample_Dialect, "Sides", "sides", "SideAttr">;
def Sample_PlaceAttr
    : LocationAttrDef<Sample_Dialect, "Place", [DeclareAttrInterfaceMethods<OpAsmAttrInterface>]> {
  let mnemonic = "place";
}
def Sample_BoxType : TypeDef<Sample_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins
    StringRefParameter<>:$a, APIntParameter<"">:$b, APFloatParameter<"">:$c,
    ArrayRefParameter<"int">:$d, OptionalArrayRefParameter<"int">:$e, OptionalParameter<"int">:$f,
    DefaultValuedParameter<"int", "7">:$g, EnumParameter<Level>:$h, EnumParameter<Side>:$i);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Sample_AttributesOp : Op<Sample_Dialect, "attributes"> {
  let arguments = (ins
    OptionalAttr<I32Attr>:$a0, DefaultValuedAttr<I32Attr, "1">:$a1,
    DefaultValuedOptionalAttr<I32Attr, "1">:$a2, DefaultValuedStrAttr<StrAttr, "x">:$a3,
    DefaultValuedOptionalStrAttr<StrAttr, "x">:$a4, DefaultValuedEnumAttr<Level, Low>:$a5,
    AnyAttrOf<[I32Attr, StrAttr]>:$a6, TypedStrAttr<I32>:$a7, TypeAttrOf<AnyInteger>:$a8,
    RankedI32ElementsAttr<Sizes>:$a9, RankedI64ElementsAttr<Sizes>:$b0,
    RankedF32ElementsAttr<Sizes>:$b1, RankedF64ElementsAttr<Sizes>:$b2,
    IntValidAlignment<OptionalAttr<I64Attr>>:$b3, Wide:$b4, Access:$b5,
    ConfinedAttr<I32Attr, [IntNEQValue<1>, IntMinValue<0>, IntMaxValue<9>, IntIsOneOf<Sizes>]>:$b6,
    ConfinedAttr<I32ArrayAttr, [
        ArrayCount<2>, ArrayMinCount<1>, ArrayMaxCount<3>, IntArrayNthElemEq<0, 5>,
        IntArrayNthElemMinValue<1, 2>, IntArrayNthElemMaxValue<1, 3>,
        IntArrayNthElemInRange<1, 2, 3>]>:$b7,
    ConfinedAttr<DenseI64ArrayAttr, [
        DenseArrayCount<2>, DenseArrayMinCt<1>, DenseArrayMaxCt<3>,
        DenseArrayStrictlyPositive<DenseI64ArrayAttr>, DenseArrayNonNegative<DenseI64ArrayAttr>,
        DenseArraySorted<DenseI64ArrayAttr>, DenseArrayStrictlySorted<DenseI64ArrayAttr>]>:$b8,
    ConfinedAttr<AnyAttr, [
        ConstF32Attr<"1.0">, ConstantStrAttr<StrAttr, "x">, ConstantEnumCase<Access, "read|write">,
        ConstantEnumCase<Sample_SideAttr, "left">, PromisedAttrInterface<TypedAttrInterface>]>:$b9);
  DerivedTypeAttr derived = DerivedTypeAttr<"return getType();">;
}

def Sample_PropertiesOp : Op<Sample_Dialect, "properties"> {
  let arguments = (ins
    IntProp<"uint8_t", "byte">:$a, DefaultValuedProp<I32Prop, "1">:$b,
    ConfinedProp<I64Prop, CPred<"$_self > 0">, "positive">:$c, ConstantProp<I32Prop, "3">:$d,
    ArrayProp<StringProp>:$e, ArrayProp<ConfinedProp<I64Prop, CPred<"$_self > 0">>>:$f,
    IntArrayProp<I64Prop>:$g, OptionalProp<ConfinedProp<I64Prop, CPred<"$_self > 0">>>:$h,
    OptionalProp<UnitProp>:$i, EnumProp<Side>:$j, NamedEnumProp<Style, "style">:$k,
    EnumPropWithAttrForm<Side, Sample_SideAttr>:$l,
    NamedEnumPropWithAttrForm<Side, "side", Sample_SideAttr>:$m);
}

defvar Pair = ["left_side", "right"];

def Sample_TraitsOp : Op<Sample_Dialect, "traits", [
    AllTypesMatch<Pair>, AllTypeIDsMatch<Pair>, AllRanksMatch<Pair>, AllShapesMatch<Pair>,
    AllElementCountsMatch<Pair>, AllElementTypesMatch<Pair>,
    AllMatch<[Rank<"right">.result, "2", Rank<"out">.result], "ranks are 2">,
    AnyMatchOperatorTrait<Pair, "$_self.getType().isIndex()", "index type">,
    TypesMatchWith<"same", "right", "out", "$_self">,
    OptionalTypesMatchWith<"same if present", "left_side", "out", "$_self">,
    RangedTypesMatchWith<"members", "right", "rest",
                         "::llvm::cast<::mlir::TupleType>($_self).getTypes()">,
    ShapedTypeMatchesElementCountAndTypes<"out", "rest">, TypeIs<"right", I32>,
    ElementTypeIs<"right", I32>, InputMatchesTypes<Pair, Elements>,
    InputAddressIsCombinationOf<Pair, [Elements, [I8, I8]]>,
    PredOpTrait<"by position", And<[
        TCopVTEtIs<0, I32>, TCopVTEtIsSameAs<0, 1>, TCopVTEtAreSameAt<[0, 1]>,
        TCresIsSameAsOpBase<0, 1>, TCresVTEtIsSameAsOp<0, 1>, TCOpIsBroadcastableToRes<0, 0>]>>,
    MemoryEffects<[MemAllocAt<1>, MemFreeAt<2, FullEffect>, MemReadAt<3>, MemWriteAt<4>]>]> {
  let arguments = (ins Arg<AnyShaped, "read", [MemRead]>:$left_side, AnyShaped:$right,
                       Variadic<AnyType>:$rest);
  let results = (outs Res<AnyShaped, "made", [MemAlloc]>:$out);
}
