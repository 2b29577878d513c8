// Constraints on the types of operands and results. Their summaries are the words of MLIR's
// diagnostics, odd spacing included.

#ifndef OPGEN_COMMON_TYPE_CONSTRAINTS
#define OPGEN_COMMON_TYPE_CONSTRAINTS

include "mlir/IR/Constraints.td"
include "mlir/IR/DialectBase.td"

class Type<Pred condition, string descr = "", string cppType = "::mlir::Type">
    : TypeConstraint<condition, descr, cppType> {
  string description = "";
  // Set if only one type satisfies the constraint. Formats and builders may then leave it out.
  string builderCall = "";
}

class BuildableType<code builder> { code builderCall = builder; }

// Buildable if `type` is.
class SameBuildabilityAs<Type type, code builder> {
  code builderCall = !if(!empty(type.builderCall), "", builder);
}

class DialectType<Dialect d, Pred condition, string descr = "", string cppType = "::mlir::Type">
    : Type<condition, descr, cppType> {
  Dialect dialect = d;
}

// Any type of the builtin class `kind`.
class _TypeOfKind<string kind, string summary> : Type<_Is<kind>, summary, "::mlir::" # kind>;

//--- How many values ------------------------------------------------------------------------------

class Optional<Type type> : TypeConstraint<type.predicate, type.summary, type.cppType> {
  Type baseType = type;
}

class Variadic<Type type>
    : TypeConstraint<type.predicate, "variadic of " # type.summary, type.cppType> {
  Type baseType = type;
  int minSize = 0;
}

// Groups of values. The op's `DenseI32ArrayAttr` of the given name holds the size of each.
class VariadicOfVariadic<Type type, string variadicSegmentAttrName> : Variadic<type> {
  string segmentAttrName = variadicSegmentAttrName;
}

//--- Combinators ----------------------------------------------------------------------------------

def AnyType : Type<CPred<"true">, "any type">;

class TypeAlias<Type t, string summary = t.summary> : Type<t.predicate, summary, t.cppType> {
  let description = t.description;
  let builderCall = t.builderCall;
}

class AnyTypeOf<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<_AnyOf<allowedTypeList>,
           _OrElse<summary, _Summaries<allowedTypeList, " or ">.result>.result, cppType> {
  list<Type> allowedTypes = allowedTypeList;
}

class AllOfType<list<Type> allowedTypeList, string summary = "", string cppType = "::mlir::Type">
    : Type<_AllOf<allowedTypeList>,
           _OrElse<summary, _Summaries<allowedTypeList, " and ">.result>.result, cppType> {
  list<Type> allowedTypes = allowedTypeList;
}

class ConfinedType<Type type, list<Pred> predicates, string summary = "",
                   string cppType = type.cppType>
    : Type<And<!listconcat([type.predicate], predicates)>, summary, cppType> {
  Type baseType = type;
  list<Pred> predicateList = predicates;
}

//--- Integers -------------------------------------------------------------------------------------

def AnyInteger : _TypeOfKind<"IntegerType", "integer">;
def AnySignlessInteger
    : Type<CPred<"$_self.isSignlessInteger()">, "signless integer", "::mlir::IntegerType">;
def AnySignedInteger : Type<CPred<"$_self.isSignedInteger()">, "signed integer">;
def AnyUnsignedInteger : Type<CPred<"$_self.isUnsignedInteger()">, "unsigned integer">;

def Index : _TypeOfKind<"IndexType", "index">, BuildableType<"$_builder.getIndexType()">;
def AnySignlessIntegerOrIndex
    : Type<CPred<"$_self.isSignlessIntOrIndex()">, "signless integer or index">;

class _Integer<int width, string sign, string signArgument>
    : Type<CPred<"$_self.is" # sign # "Integer(" # width # ")">,
           width # "-bit " # !tolower(sign) # " integer", "::mlir::IntegerType">,
      BuildableType<"$_builder.getIntegerType(" # width # signArgument # ")"> {
  int bitwidth = width;
}

class I<int width> : _Integer<width, "Signless", "">;
class SI<int width> : _Integer<width, "Signed", ", true">;
class UI<int width> : _Integer<width, "Unsigned", ", false">;
class AnyI<int width> : Type<CPred<"$_self.isInteger(" # width # ")">, width # "-bit integer"> {
  int bitwidth = width;
}

// I32, SI32, UI32, AnyI32 and so on.
foreach width = [1, 8, 16, 32, 64] in {
  def "I" # width : I<width>;
  def "SI" # width : SI<width>;
  def "UI" # width : UI<width>;
  def "AnyI" # width : AnyI<width>;
}
def I128 : I<128>;

class _OfWidths<list<int> widths, list<Type> types, string noun, string cppType = "::mlir::Type">
    : AnyTypeOf<types, !interleave(widths, "/") # "-bit " # noun, cppType>;

class SignlessIntOfWidths<list<int> widths>
    : _OfWidths<widths, !foreach(n, widths, I<n>), "signless integer">;
class SignedIntOfWidths<list<int> widths>
    : _OfWidths<widths, !foreach(n, widths, SI<n>), "signed integer">;
class UnsignedIntOfWidths<list<int> widths>
    : _OfWidths<widths, !foreach(n, widths, UI<n>), "unsigned integer">;
class AnyIntOfWidths<list<int> widths>
    : _OfWidths<widths, !foreach(n, widths, AnyI<n>), "integer", "::mlir::IntegerType">;

//--- Floats ---------------------------------------------------------------------------------------

def AnyFloat : _TypeOfKind<"FloatType", "floating-point">;

class F<int width>
    : Type<CPred<"$_self.isF" # width # "()">, width # "-bit float", "::mlir::FloatType">,
      BuildableType<"$_builder.getF" # width # "Type()"> {
  int bitwidth = width;
}

// F16, F32, F64, F80 and F128.
foreach width = [16, 32, 64, 80, 128] in
  def "F" # width : F<width>;

class FloatOfWidths<list<int> widths> : _OfWidths<widths, !foreach(n, widths, F<n>), "float">;

class _NamedFloat<string kind, string spelling>
    : Type<_Is<kind>, spelling # " type">,
      BuildableType<"$_builder.getType<::mlir::" # kind # ">()">;

def BF16 : _NamedFloat<"BFloat16Type", "bfloat16">;
def TF32 : _NamedFloat<"FloatTF32Type", "tf32">;

// F4E2M1FN and so on.
foreach format = ["4E2M1FN", "6E2M3FN", "6E3M2FN", "8E3M4", "8E4M3", "8E4M3B11FNUZ", "8E4M3FN",
                  "8E4M3FNUZ", "8E5M2", "8E5M2FNUZ", "8E8M0FNU"] in
  def "F" # format : _NamedFloat<"Float" # format # "Type", "f" # format>;

//--- Other builtin types --------------------------------------------------------------------------

def NoneType : _TypeOfKind<"NoneType", "none type">,
               BuildableType<"$_builder.getType<::mlir::NoneType>()">;
def FunctionType : _TypeOfKind<"FunctionType", "function type">;
def GraphType : _TypeOfKind<"GraphType", "graph type">;
def AnyComplex : _TypeOfKind<"ComplexType", "complex-type">;

class Complex<Type elType>
    : ConfinedType<AnyComplex,
                   [_Of<"::llvm::cast<::mlir::ComplexType>($_self).getElementType()",
                        elType.predicate>],
                   "complex type with " # elType.summary # " elements">,
      SameBuildabilityAs<elType, "::mlir::ComplexType::get(" # elType.builderCall # ")"> {
  Type elementType = elType;
}

// The type `!dialect.name` of a dialect that is not registered.
class OpaqueType<string dialect, string name, string summary>
    : Type<CPred<"isOpaqueTypeWithName($_self, \"" # dialect # "\", \"" # name # "\")">, summary,
           "::mlir::OpaqueType">,
      BuildableType<"::mlir::OpaqueType::get($_builder.getStringAttr(\"" # dialect # "\"), \""
                    # name # "\")">;

//--- Containers -----------------------------------------------------------------------------------

// A container with one element type, which `elementTypeCall` reads from `$_self`.
class ContainerType<Type etype, Pred containerPred, code elementTypeCall, string descr,
                    string cppType = "::mlir::Type">
    : Type<And<[containerPred, _Of<elementTypeCall, etype.predicate>]>,
           descr # " of " # etype.summary # " values", cppType>;

// A container with a list of element types, which `elementTypesCall` reads from `$_self`.
class MixedContainerType<Type etype, Pred containerPred, code elementTypesCall, string descr>
    : Type<And<[containerPred, _Each<elementTypesCall, "Type", etype.predicate>]>,
           descr # " with any combination of " # etype.summary # " values"> {
  Type elementType = etype;
  code getElementTypesCall = elementTypesCall;
}

def IsTupleTypePred : _Is<"TupleType">;
def AnyTuple : Type<IsTupleTypePred, "tuple", "::mlir::TupleType">;

class TupleOf<list<Type> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred,
                         "::llvm::cast<::mlir::TupleType>($_self).getTypes()", "tuple">;
class NestedTupleOf<list<Type> allowedTypes>
    : MixedContainerType<AnyTypeOf<allowedTypes>, IsTupleTypePred,
                         "getFlattenedTypes(::llvm::cast<::mlir::TupleType>($_self))",
                         "nested tuple">;

include "opgen/prelude/ShapedTypeConstraints.td"

//--- A scalar, or a vector or tensor of such scalars ----------------------------------------------

def HasValueSemanticsPred : CPred<"$_self.hasTrait<::mlir::ValueSemantics>()">;

class ValueSemanticsContainerOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, HasValueSemanticsPred, "container with value semantics">;

class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : Type<_AnyOf<[allowedType, ValueSemanticsContainerOf<[allowedType]>]>, name>;

def BoolLike : TypeOrValueSemanticsContainer<I1, "bool-like">;
def FloatLike : TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">;
def SignlessIntegerLike : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-integer">;
def SignlessIntegerOrIndexLike
    : TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;

def SignlessIntegerOrFloatLike
    : TypeConstraint<_AnyOf<[SignlessIntegerLike, FloatLike]>,
                     "signless-integer-like or floating-point-like">;
def SignlessIntegerOrIndexOrFloatLike
    : TypeConstraint<_AnyOf<[SignlessIntegerOrIndexLike, FloatLike]>,
                     "signless-integer-or-index-like or floating-point-like">;

#endif // OPGEN_COMMON_TYPE_CONSTRAINTS
