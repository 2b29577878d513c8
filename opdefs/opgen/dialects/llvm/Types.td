// The types of the `llvm` dialect, and constraints on the types that LLVM IR has.
//
// Integers, floats and vectors are the builtin ones. Inside one of these types, the others are
// written without their `!llvm.`.

#ifndef OPGEN_LLVM_TYPES
#define OPGEN_LLVM_TYPES

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "opgen/dialects/llvm/Dialect.td"

class LLVMType<string typeName, string typeMnemonic, list<Trait> traits = []>
    : TypeDef<LLVM_Dialect, typeName, traits> {
  let mnemonic = typeMnemonic;
}

class LLVM_PlainType<string name, string mnemonic, string text, list<Trait> traits = []>
    : LLVMType<"LLVM" # name, mnemonic, traits> {
  let summary = text;
}

def LLVMVoidType : LLVM_PlainType<"Void", "void", "The result of a function that has none">;
def LLVMTokenType : LLVM_PlainType<"Token", "token", "A value whose origin must stay visible">;
def LLVMLabelType : LLVM_PlainType<"Label", "label", "The type of a block">;
def LLVMMetadataType : LLVM_PlainType<"Metadata", "metadata", "Metadata as an argument">;
def LLVMX86AMXType : LLVM_PlainType<"X86AMX", "x86_amx", "A tile of x86's matrix registers">;
def LLVMPPCFP128Type : LLVM_PlainType<"PPCFP128", "ppc_fp128", "PowerPC's pair of doubles",
                                      [VectorElementTypeInterface]>;

def LLVMPointerType
    : LLVM_PlainType<"Pointer", "ptr", "An address", [VectorElementTypeInterface]> {
  let parameters = (ins DefaultValuedParameter<"unsigned", "0">:$addressSpace);
  let assemblyFormat = "(`<` $addressSpace^ `>`)?";
}

def LLVMArrayType : LLVM_PlainType<"Array", "array", "A fixed number of elements in a row"> {
  let parameters = (ins "::mlir::Type":$elementType, "uint64_t":$numElements);
  let assemblyFormat = "`<` $numElements `x` custom<PrettyLLVMType>($elementType) `>`";
  let genVerifyDecl = true;
}

def LLVMFunctionType : LLVM_PlainType<"Function", "func", "A signature"> {
  let description = "It is written `!llvm.func<i32 (ptr, ...)>`, with `void` for no result.";
  let parameters =
      (ins "::mlir::Type":$returnType, ArrayRefParameter<"::mlir::Type">:$params, "bool":$varArg);
  let hasCustomAssemblyFormat = true;
  let genVerifyDecl = true;
}

def LLVMStructType : LLVM_PlainType<"Struct", "struct", "A record of fields", [MutableType]> {
  let description = [{
    A literal struct is its fields. An identified one is its name, and gets its fields later or
    never, so it may refer to itself.

    ```mlir
    !llvm.struct<(i32, f32)>
    !llvm.struct<packed (i8, i32)>
    !llvm.struct<"node", (i32, ptr)>
    !llvm.struct<"FILE", opaque>
    ```
  }];
  let parameters = (ins OptionalParameter<"::mlir::StringAttr">:$name,
                        OptionalParameter<"::mlir::TupleType">:$literalFields,
                        "bool":$literalPacked);
  let hasCustomAssemblyFormat = true;
  let genVerifyDecl = true;
}

def LLVMTargetExtType : LLVM_PlainType<"TargetExt", "target", "A type that only a target knows"> {
  let description = "It is written `!llvm.target<\"spirv.Image\", i32, 0, 1>`.";
  let parameters = (ins StringRefParameter<>:$extTypeName,
                        ArrayRefParameter<"::mlir::Type">:$typeParams,
                        ArrayRefParameter<"unsigned">:$intParams);
  let hasCustomAssemblyFormat = true;
}

//--- Constraints ----------------------------------------------------------------------------------

class LLVM_OneOf<list<Type> types> : Or<!foreach(type, types, type.predicate)>;
class LLVM_OnVector<string test> : CPred<"::llvm::cast<::mlir::VectorType>($_self)." # test>;
class LLVM_OnElement<Pred test>
    : SubstLeaves<"$_self", "::llvm::cast<::mlir::VectorType>($_self).getElementType()", test>;

def LLVM_IsLine : And<[CPred<"::llvm::isa<::mlir::VectorType>($_self)">,
                       LLVM_OnVector<"getRank() == 1">]>;

def LLVM_AnyFloat : Type<LLVM_OneOf<[F32, F64, F16, BF16, F80, F128, LLVMPPCFP128Type]>,
                         "floating point LLVM type">;
def LLVM_AnyPointer : Type<LLVMPointerType.predicate, "LLVM pointer type", LLVMPointerType.cppType>;
def LLVM_AnyStruct : Type<LLVMStructType.predicate, "LLVM structure type", LLVMStructType.cppType>;
def LLVM_AnyTargetExt : Type<LLVMTargetExtType.predicate, "LLVM target extension type">;
def LLVM_AnyAggregate : Type<LLVM_OneOf<[LLVMStructType, LLVMArrayType]>, "LLVM aggregate type">;
def LLVM_FunctionType
    : Type<LLVMFunctionType.predicate, "LLVM function type", LLVMFunctionType.cppType>;
def LLVM_TokenType : Type<LLVMTokenType.predicate, "LLVM token type">,
                     BuildableType<LLVMTokenType.builderCall>;

// It does not look inside aggregates or vectors.
def LLVM_Type : DialectType<LLVM_Dialect, Or<[
    LLVM_OneOf<[AnySignlessInteger, LLVMPointerType, LLVM_AnyFloat, LLVM_AnyAggregate, LLVMVoidType,
                LLVMFunctionType, LLVMTokenType, LLVMLabelType, LLVMMetadataType,
                LLVMTargetExtType, LLVMX86AMXType]>,
    LLVM_IsLine]>, "LLVM dialect-compatible type">;

class LLVM_TypeBut<list<Type> others, string summary>
    : Type<And<[LLVM_Type.predicate, Neg<LLVM_OneOf<others>>]>, summary>;

def LLVM_PrimitiveType : LLVM_TypeBut<[LLVMVoidType, LLVMFunctionType], "primitive LLVM type">;
def LLVM_AnyNonAggregate : LLVM_TypeBut<[LLVM_AnyAggregate], "LLVM-compatible non-aggregate type">;

def LLVM_LoadableType : Type<RustPred<[{ ::opgen_runtime::dialects::llvm::is_loadable(cx, this) }]>,
                             "LLVM type with size">;

class LLVM_PointerInAddressSpace<int addressSpace> : Type<
    And<[LLVM_AnyPointer.predicate,
         CPred<"::llvm::cast<::mlir::LLVM::LLVMPointerType>($_self).getAddressSpace() == "
               # addressSpace>]>,
    "LLVM pointer in address space " # addressSpace, LLVMPointerType.cppType> {
  let builderCall = LLVMPointerType.cppType # "::get($_builder.getContext(), " # addressSpace # ")";
}
def LLVM_DefaultPointer : LLVM_PointerInAddressSpace<0>;

class LLVM_Vector<string kind, list<Pred> tests = []> : Type<
    And<!listconcat([LLVM_IsLine, LLVM_OnElement<
        LLVM_OneOf<[AnySignlessInteger, LLVM_AnyFloat, LLVMPointerType]>>], tests)>,
    "LLVM dialect-compatible " # kind, "::mlir::VectorType">;

def LLVM_AnyVector : LLVM_Vector<"vector type">;
def LLVM_AnyScalableVector : LLVM_Vector<"scalable vector type", [LLVM_OnVector<"isScalable()">]>;
def LLVM_AnyFixedVector
    : LLVM_Vector<"fixed-length vector type", [Neg<LLVM_OnVector<"isScalable()">>]>;

class LLVM_VectorOf<Type element>
    : LLVM_Vector<"vector of " # element.summary, [LLVM_OnElement<element.predicate>]>;
class LLVM_ScalarOrVectorOf<Type element> : AnyTypeOf<[element, LLVM_VectorOf<element>]>;

def LLVM_Integers : LLVM_ScalarOrVectorOf<AnySignlessInteger>;
def LLVM_Floats : LLVM_ScalarOrVectorOf<LLVM_AnyFloat>;
def LLVM_Pointers : LLVM_ScalarOrVectorOf<LLVM_AnyPointer>;
def LLVM_Bools : LLVM_ScalarOrVectorOf<I1>;
def LLVM_Mask : LLVM_VectorOf<I1>;

#endif // OPGEN_LLVM_TYPES
