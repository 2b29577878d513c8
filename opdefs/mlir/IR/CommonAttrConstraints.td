// Constraints on the attributes of ops. Their summaries are the words of MLIR's diagnostics.

#ifndef OPGEN_COMMON_ATTR_CONSTRAINTS
#define OPGEN_COMMON_ATTR_CONSTRAINTS

include "mlir/IR/CommonTypeConstraints.td"

class Attr<Pred condition, string summary = ""> : AttrConstraint<condition, summary> {
  string description = "";
  string cppNamespace = "";

  // The attribute's class, the value that an accessor gives, and the way from each to the other.
  // The generator chooses Rust types by these C++ names.
  code storageType = ?;
  code returnType = ?;
  code convertFromStorage = "$_self.getValue()";
  string constBuilderCall = ?;

  // The attribute's type, where that is fixed. A format then leaves it out.
  Type valueType = ?;

  bit isOptional = false;
  string defaultValue = ?;

  // What `OptionalAttr`, `ConfinedAttr` and their kin wrap.
  Attr baseAttr = ?;
}

class DialectAttr<Dialect d, Pred condition, string summary = ""> : Attr<condition, summary> {
  Dialect dialect = d;
  let cppNamespace = d.cppNamespace;
}

// An attribute of the builtin class `kind`, whose accessor gives a `value` or else the attribute.
class _Stored<string kind, Pred condition, string summary, string value = "">
    : Attr<condition, summary> {
  let storageType = "::mlir::" # kind;
  let returnType = !if(!empty(value), "::mlir::" # kind, value);
  let convertFromStorage = !if(!empty(value), "$_self", "$_self.getValue()");
}

// The same, for any attribute of that class.
class _AttrOfKind<string kind, string summary, string value = "">
    : _Stored<kind, _Is<kind>, summary, value>;

//--- Wrappers -------------------------------------------------------------------------------------

class _WrappedAttr<Attr attr> : Attr<attr.predicate, attr.summary> {
  let baseAttr = attr;
  let storageType = attr.storageType;
  let returnType = attr.returnType;
  let convertFromStorage = attr.convertFromStorage;
  let constBuilderCall = attr.constBuilderCall;
  let valueType = attr.valueType;
}

class OptionalAttr<Attr attr> : _WrappedAttr<attr> {
  let isOptional = true;
  let returnType = "::std::optional<" # attr.returnType # ">";
  let convertFromStorage =
      "$_self ? " # returnType # "(" # attr.convertFromStorage # ") : (::std::nullopt)";
  let constBuilderCall = ?;
}

// An op that is not given the attribute stores the default.
class DefaultValuedAttr<Attr attr, string val> : _WrappedAttr<attr> { let defaultValue = val; }

// An op that is not given the attribute stores nothing, and its accessor gives the default.
class DefaultValuedOptionalAttr<Attr attr, string val> : _WrappedAttr<attr> {
  let isOptional = true;
  let defaultValue = val;
}

class _Quoted<string text> : StrFunc<"\"" # text # "\"">;
class DefaultValuedStrAttr<Attr attr, string val> : DefaultValuedAttr<attr, _Quoted<val>.result>;
class DefaultValuedOptionalStrAttr<Attr attr, string val>
    : DefaultValuedOptionalAttr<attr, _Quoted<val>.result>;

// `attr`, which must satisfy further constraints such as `IntPositive`.
class ConfinedAttr<Attr attr, list<AttrConstraint> constraints> : _WrappedAttr<attr> {
  defvar parts = !listconcat([attr], constraints);
  let predicate = _AllOf<parts>;
  let summary = _Summaries<parts, " ">.result;
  let isOptional = attr.isOptional;
  let defaultValue = attr.defaultValue;
  list<AttrConstraint> attrConstraints = constraints;
}

class AnyAttrOf<list<Attr> allowedAttrs, string summary = "", string cppType = "::mlir::Attribute",
                string fromStorage = "$_self">
    : Attr<_AnyOf<allowedAttrs>, _OrElse<summary, _Summaries<allowedAttrs, " or ">.result>.result> {
  let returnType = cppType;
  let convertFromStorage = fromStorage;
  list<Attr> allowedAttributes = allowedAttrs;
}

// An attribute that is not stored: its accessor computes it.
class DerivedAttr<code ret, code b, code convert = ""> : Attr<CPred<"true">, "derived attribute"> {
  let returnType = ret;
  let convertFromStorage = convert;
  code body = b;
}
class DerivedTypeAttr<code body>
    : DerivedAttr<"::mlir::Type", body, "::mlir::TypeAttr::get($_self)">;

//--- Numbers --------------------------------------------------------------------------------------

class TypedAttrBase<Type attrValType, string attrKind, Pred condition, string descr>
    : Attr<condition, descr> {
  let storageType = "::mlir::" # attrKind;
  let constBuilderCall = "$_builder.get" # attrKind # "(" # attrValType.builderCall # ", $0)";
  let valueType = attrValType;
}

// An attribute of the builtin class `kind`, whose own type satisfies `type`.
class _IsTyped<string kind, Type type>
    : And<[_Is<kind>, _Of<"::llvm::cast<::mlir::" # kind # ">($_self).getType()", type.predicate>]>;

class _IntegerAttr<Type type, string summary>
    : TypedAttrBase<type, "IntegerAttr", _IsTyped<"IntegerAttr", type>, summary> {
  let returnType = "::llvm::APInt";
}

class SignlessIntegerAttrBase<I attrValType, string descr> : _IntegerAttr<attrValType, descr>;
class SignedIntegerAttrBase<SI attrValType, string descr> : _IntegerAttr<attrValType, descr>;
class UnsignedIntegerAttrBase<UI attrValType, string descr> : _IntegerAttr<attrValType, descr>;
class AnyIntegerAttrBase<AnyI attrValType, string descr> : _IntegerAttr<attrValType, descr> {
  let constBuilderCall = ?;
}

// The accessors of these give a machine integer.
let convertFromStorage = "$_self.getValue().getZExtValue()" in {
  class TypedSignlessIntegerAttrBase<I attrValType, string retType, string descr>
      : SignlessIntegerAttrBase<attrValType, descr> { let returnType = retType; }
  class TypedUnsignedIntegerAttrBase<UI attrValType, string retType, string descr>
      : UnsignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }
}
let convertFromStorage = "$_self.getValue().getSExtValue()" in
class TypedSignedIntegerAttrBase<SI attrValType, string retType, string descr>
    : SignedIntegerAttrBase<attrValType, descr> { let returnType = retType; }

// I32Attr, SI32Attr, UI32Attr, AnyI32Attr and so on.
foreach width = [1, 8, 16, 32, 64] in {
  defvar signed = !if(!eq(width, 1), "bool", "int" # width # "_t");
  defvar unsigned = !if(!eq(width, 1), "bool", "uint" # width # "_t");
  def "I" # width # "Attr" : TypedSignlessIntegerAttrBase<
      !cast<I>("I" # width), unsigned, width # "-bit signless integer attribute">;
  def "SI" # width # "Attr" : TypedSignedIntegerAttrBase<
      !cast<SI>("SI" # width), signed, width # "-bit signed integer attribute">;
  def "UI" # width # "Attr" : TypedUnsignedIntegerAttrBase<
      !cast<UI>("UI" # width), unsigned, width # "-bit unsigned integer attribute">;
  def "AnyI" # width # "Attr" : AnyIntegerAttrBase<
      !cast<AnyI>("AnyI" # width), width # "-bit integer attribute">;
}

def IndexAttr : _IntegerAttr<Index, "index attribute">;
def APIntAttr : _AttrOfKind<"IntegerAttr", "arbitrary integer attribute", "::mlir::APInt">;

class FloatAttrBase<F attrValType, string descr>
    : TypedAttrBase<attrValType, "FloatAttr", _IsTyped<"FloatAttr", attrValType>, descr> {
  let returnType = "::llvm::APFloat";
}
def F32Attr : FloatAttrBase<F32, "32-bit float attribute">;
def F64Attr : FloatAttrBase<F64, "64-bit float attribute">;

def BoolAttr : _AttrOfKind<"BoolAttr", "bool attribute", "bool"> {
  let constBuilderCall = "$_builder.getBoolAttr($0)";
  let valueType = I1;
}

//--- Other single values --------------------------------------------------------------------------

def AnyAttr : _Stored<"Attribute", CPred<"true">, "any attribute"> { let constBuilderCall = "$0"; }

def LocationAttr : _AttrOfKind<"LocationAttr", "location attribute", "::mlir::Location"> {
  let convertFromStorage = "::mlir::Location($_self)";
  let constBuilderCall = "::mlir::LocationAttr($0)";
}

def AffineMapAttr : _AttrOfKind<"AffineMapAttr", "AffineMap attribute", "::mlir::AffineMap"> {
  let constBuilderCall = "::mlir::AffineMapAttr::get($0)";
  let valueType = Index;
}

def StrAttrPred : _Is<"StringAttr">;

let valueType = NoneType in {
  // A flag, which is true when it is present.
  def UnitAttr : _AttrOfKind<"UnitAttr", "unit attribute", "bool"> {
    let convertFromStorage = "$_self != nullptr";
    let constBuilderCall = "(($0) ? $_builder.getUnitAttr() : nullptr)";
    let isOptional = true;
    let defaultValue = "false";
  }

  def IntegerSetAttr : _AttrOfKind<"IntegerSetAttr", "IntegerSet attribute", "::mlir::IntegerSet"> {
    let constBuilderCall = "::mlir::IntegerSetAttr::get($0)";
  }

  let constBuilderCall = "::mlir::SymbolRefAttr::get($_builder.getContext(), $0)" in {
    def SymbolRefAttr : _AttrOfKind<"SymbolRefAttr", "symbol reference attribute">;
    def FlatSymbolRefAttr
        : _AttrOfKind<"FlatSymbolRefAttr", "flat symbol reference attribute", "::llvm::StringRef">;
  }

  let constBuilderCall = "$_builder.getStringAttr($0)" in
  class StringBasedAttr<Pred condition, string descr>
      : _Stored<"StringAttr", condition, descr, "::llvm::StringRef">;

  let constBuilderCall = "$_builder.getArrayAttr($0)" in
  class ArrayAttrBase<Pred condition, string summary> : _Stored<"ArrayAttr", condition, summary>;

  let constBuilderCall = "$_builder.getDictionaryAttr($0)" in
  class DictionaryAttrBase<Pred condition, string summary>
      : _Stored<"DictionaryAttr", condition, summary>;

  // A type of the class `retType`, held as an attribute.
  class TypeAttrBase<string retType, string summary, Pred typePred = CPred<"true">>
      : _AttrOfKind<"TypeAttr", summary, retType> {
    let predicate = And<[
      _Is<"TypeAttr">,
      _Of<"::llvm::cast<::mlir::TypeAttr>($_self).getValue()",
          And<[CPred<"::llvm::isa<" # retType # ">($_self)">, typePred]>>]>;
    let convertFromStorage = "::llvm::cast<" # retType # ">($_self.getValue())";
  }
}

def StrAttr : StringBasedAttr<StrAttrPred, "string attribute">;

// A string that a format spells `@name`.
def SymbolNameAttr : StringBasedAttr<StrAttrPred, "string attribute">;

class TypedStrAttr<Type ty>
    : StringBasedAttr<_IsTyped<"StringAttr", ty>, "string attribute of " # ty.summary> {
  let valueType = ty;
}

let constBuilderCall = "::mlir::TypeAttr::get($0)" in {
  def TypeAttr : TypeAttrBase<"::mlir::Type", "any type attribute">;
  class TypeAttrOf<Type ty>
      : TypeAttrBase<ty.cppType, "type attribute of " # ty.summary, ty.predicate>;
}

//--- Arrays and dictionaries ----------------------------------------------------------------------

def DictionaryAttr
    : DictionaryAttrBase<_Is<"DictionaryAttr">, "dictionary of named attribute values">;
def ArrayAttr : ArrayAttrBase<_Is<"ArrayAttr">, "array attribute">;

class TypedArrayAttrBase<Attr element, string summary>
    : ArrayAttrBase<And<[_Is<"ArrayAttr">, _Each<"::llvm::cast<::mlir::ArrayAttr>($_self)",
                                                 "Attribute", element.predicate>]>, summary> {
  Attr elementAttr = element;
}

// An array that can be built from plain values.
class _ValueArray<Attr element, string stem, string noun>
    : TypedArrayAttrBase<element, noun # " array attribute"> {
  let constBuilderCall = "$_builder.get" # stem # "ArrayAttr($0)";
}

def AffineMapArrayAttr : _ValueArray<AffineMapAttr, "AffineMap", "AffineMap">;
def BoolArrayAttr : _ValueArray<BoolAttr, "Bool", "1-bit boolean">;
def F32ArrayAttr : _ValueArray<F32Attr, "F32", "32-bit float">;
def F64ArrayAttr : _ValueArray<F64Attr, "F64", "64-bit float">;
def I32ArrayAttr : _ValueArray<I32Attr, "I32", "32-bit integer">;
def I64ArrayAttr : _ValueArray<I64Attr, "I64", "64-bit integer">;
def StrArrayAttr : _ValueArray<StrAttr, "Str", "string">;
def TypeArrayAttr : _ValueArray<TypeAttr, "Type", "type">;
def I64SmallVectorArrayAttr : _ValueArray<I64Attr, "I64", "64-bit integer"> {
  let returnType = "::llvm::SmallVector<int64_t, 8>";
  let convertFromStorage = "::mlir::extractFromIntegerArrayAttr<int64_t>($_self)";
}

def DictArrayAttr : TypedArrayAttrBase<DictionaryAttr, "Array of dictionary attributes">;
def LocationArrayAttr : TypedArrayAttrBase<LocationAttr, "location array attribute">;
def IndexListArrayAttr
    : TypedArrayAttrBase<I64ArrayAttr, "Array of 64-bit integer array attributes">;

let constBuilderCall = ? in {
  def SymbolRefArrayAttr : TypedArrayAttrBase<SymbolRefAttr, "symbol ref array attribute">;
  def FlatSymbolRefArrayAttr
      : TypedArrayAttrBase<FlatSymbolRefAttr, "flat symbol ref array attribute">;
}

//--- Dense arrays and elements --------------------------------------------------------------------

class ElementsAttrBase<Pred condition, string summary>
    : _Stored<"ElementsAttr", condition, summary>;

def ElementsAttr : ElementsAttrBase<_Is<"ElementsAttr">, "constant vector/tensor attribute">;

class DenseArrayAttrBase<string denseAttrName, string cppType, string summaryName>
    : ElementsAttrBase<_Is<denseAttrName>, summaryName # " dense array attribute"> {
  let storageType = "::mlir::" # denseAttrName;
  let returnType = "::llvm::ArrayRef<" # cppType # ">";
  let constBuilderCall = "$_builder.get" # denseAttrName # "($0)";
}

// DenseI32ArrayAttr and so on.
foreach width = [8, 16, 32, 64] in
  def "DenseI" # width # "ArrayAttr" : DenseArrayAttrBase<
      "DenseI" # width # "ArrayAttr", "int" # width # "_t", "i" # width>;
def DenseBoolArrayAttr : DenseArrayAttrBase<"DenseBoolArrayAttr", "bool", "i1">;
def DenseF32ArrayAttr : DenseArrayAttrBase<"DenseF32ArrayAttr", "float", "f32">;
def DenseF64ArrayAttr : DenseArrayAttrBase<"DenseF64ArrayAttr", "double", "f64">;

class _Elements<string kind, list<Pred> preds, string summary, string storage = kind>
    : ElementsAttrBase<And<!listconcat([_Is<kind>], preds)>, summary> {
  let storageType = "::mlir::" # storage;
  let returnType = storageType;
}

class _ElementsAre<Type type>
    : _Of<"::llvm::cast<::mlir::DenseElementsAttr>($_self).getType().getElementType()",
          type.predicate>;
class _ElementsShape<list<int> dims>
    : _As<"DenseElementsAttr", "getType()." # _ShapeIs<dims>.result>;
class _ElementsSummary<int width, string noun, list<int> dims>
    : StrFunc<width # "-bit " # noun # " elements attribute of shape [" # !interleave(dims, ", ")
              # "]">;
class _BuildElements<string kind, Type type, list<int> dims>
    : StrFunc<"::mlir::" # kind # "::get(::mlir::RankedTensorType::get({" # !interleave(dims, ", ")
              # "}, " # type.builderCall # "), ::llvm::ArrayRef($0))">;

class IntElementsAttrBase<Pred condition, string summary>
    : _Elements<"DenseIntElementsAttr", [condition], summary>;

class IntElementsAttrOf<int width>
    : IntElementsAttrBase<_ElementsAre<AnyI<width>>, width # "-bit integer elements attribute">;

class SignlessIntElementsAttr<int width>
    : IntElementsAttrBase<_ElementsAre<I<width>>,
                          width # "-bit signless integer elements attribute"> {
  let constBuilderCall = _BuildElements<"DenseIntElementsAttr", I<width>, []>.result;
}

class RankedSignlessIntElementsAttr<int width, list<int> dims> : SignlessIntElementsAttr<width> {
  let predicate = And<[_Is<"DenseIntElementsAttr">, _ElementsAre<I<width>>, _ElementsShape<dims>]>;
  let summary = _ElementsSummary<width, "signless int", dims>.result;
  let constBuilderCall = _BuildElements<"DenseIntElementsAttr", I<width>, dims>.result;
}

class FloatElementsAttr<int width>
    : _Elements<"DenseFPElementsAttr", [_ElementsAre<F<width>>],
                width # "-bit float elements attribute", "DenseElementsAttr"> {
  let constBuilderCall = _BuildElements<"DenseElementsAttr", F<width>, []>.result;
}

class RankedFloatElementsAttr<int width, list<int> dims>
    : _Elements<"DenseFPElementsAttr", [_ElementsAre<F<width>>, _ElementsShape<dims>],
                _ElementsSummary<width, "float", dims>.result> {
  let constBuilderCall = _BuildElements<"DenseElementsAttr", F<width>, dims>.result;
}

class RankedI32ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<32, dims>;
class RankedI64ElementsAttr<list<int> dims> : RankedSignlessIntElementsAttr<64, dims>;
class RankedF32ElementsAttr<list<int> dims> : RankedFloatElementsAttr<32, dims>;
class RankedF64ElementsAttr<list<int> dims> : RankedFloatElementsAttr<64, dims>;

def AnyIntElementsAttr : IntElementsAttrBase<CPred<"true">, "integer elements attribute">;
def IndexElementsAttr : IntElementsAttrBase<_ElementsAre<Index>, "index elements attribute">;
def AnyI32ElementsAttr : IntElementsAttrOf<32>;
def AnyI64ElementsAttr : IntElementsAttrOf<64>;
def I32ElementsAttr : SignlessIntElementsAttr<32>;
def I64ElementsAttr : SignlessIntElementsAttr<64>;
def F64ElementsAttr : FloatElementsAttr<64>;
def StringElementsAttr
    : _Elements<"DenseStringElementsAttr", [], "string elements attribute", "DenseElementsAttr">;

//--- Constraints on a value, for `ConfinedAttr` ---------------------------------------------------

class AllAttrOf<list<AttrConstraint> constraints>
    : AttrConstraint<_AllOf<constraints>, _Summaries<constraints, " and ">.result>;

def IsNullAttr : AttrConstraint<CPred<"!$_self">, "empty attribute (for optional attributes)">;

class ConstantAttr<Attr attribute, string val>
    : AttrConstraint<CPred<"$_self == " # !subst("$0", val, attribute.constBuilderCall)>,
                     "constant attribute " # val> {
  Attr attr = attribute;
  string value = val;
}
class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, _Quoted<val>.result>;
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;
def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;

class _IntWhose<string test, string phrase>
    : AttrConstraint<_As<"IntegerAttr", test>, "whose " # phrase>;
class IntMinValue<int n> : _IntWhose<"getInt() >= " # n, "minimum value is " # n>;
class IntMaxValue<int n> : _IntWhose<"getInt() <= " # n, "maximum value is " # n>;
class IntNEQValue<int n> : _IntWhose<"getInt() != " # n, "value is not " # n>;
def IntPositive : _IntWhose<"getValue().isStrictlyPositive()", "value is positive">;
def IntPowerOf2 : _IntWhose<"getValue().isPowerOf2()", "value is a power of two > 0">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;
def IntNonNegative : AttrConstraint<Neg<_As<"IntegerAttr", "getValue().isNegative()">>,
                                    "whose value is non-negative">;
class IntIsOneOf<list<int> values>
    : AttrConstraint<Or<!foreach(n, values, _As<"IntegerAttr", "getInt() == " # n>)>,
                     "whose value is one of {" # !interleave(values, ", ") # "}">;
class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;

class _Count<string kind, string relation, string phrase, int n>
    : AttrConstraint<_As<kind, "size() " # relation # " " # n>,
                     "with " # phrase # " " # n # " elements">;
class ArrayCount<int n> : _Count<"ArrayAttr", "==", "exactly", n>;
class ArrayMinCount<int n> : _Count<"ArrayAttr", ">=", "at least", n>;
class ArrayMaxCount<int n> : _Count<"ArrayAttr", "<=", "at most", n>;
class DenseArrayCount<int n> : _Count<"DenseArrayAttr", "==", "exactly", n>;
class DenseArrayMinCt<int n> : _Count<"DenseArrayAttr", ">=", "at least", n>;
class DenseArrayMaxCt<int n> : _Count<"DenseArrayAttr", "<=", "at most", n>;

// In `test`, `$_self` is the array's values.
class _DenseValues<DenseArrayAttrBase array, string test, string summary>
    : AttrConstraint<_Of<"::llvm::cast<" # array.storageType # ">($_self).asArrayRef()",
                         CPred<test>>, summary>;
class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType>
    : _DenseValues<arrayType, "::llvm::all_of($_self, [&](auto item) { return item > 0; })",
                   "whose value is positive">;
class DenseArrayNonNegative<DenseArrayAttrBase arrayType>
    : _DenseValues<arrayType, "::llvm::all_of($_self, [&](auto item) { return item >= 0; })",
                   "whose value is non-negative">;
class DenseArraySorted<DenseArrayAttrBase arrayType>
    : _DenseValues<arrayType, "::llvm::is_sorted($_self)", "should be in non-decreasing order">;
class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType>
    : _DenseValues<arrayType, "::llvm::is_sorted($_self) && "
                              "std::adjacent_find(std::begin($_self), std::end($_self)) == "
                              "std::end($_self)", "should be in increasing order">;

class _NthInt<int index, list<AttrConstraint> bounds, string phrase>
    : AttrConstraint<And<[_As<"ArrayAttr", "size() > " # index>,
                          _Of<"::llvm::cast<::mlir::ArrayAttr>($_self)[" # index # "]",
                              _AllOf<bounds>>]>,
                     "whose " # index # "-th element must be " # phrase>;
class IntArrayNthElemEq<int index, int value>
    : _NthInt<index, [IntIsOneOf<[value]>], !cast<string>(value)>;
class IntArrayNthElemMinValue<int index, int min>
    : _NthInt<index, [IntMinValue<min>], "at least " # min>;
class IntArrayNthElemMaxValue<int index, int max>
    : _NthInt<index, [IntMaxValue<max>], "at most " # max>;
class IntArrayNthElemInRange<int index, int min, int max>
    : _NthInt<index, [IntMinValue<min>, IntMaxValue<max>],
              "at least " # min # " and at most " # max>;

#endif // OPGEN_COMMON_ATTR_CONSTRAINTS
