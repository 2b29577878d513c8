// The builtin types, for use as constraints and parameters. The runtime implements them by hand.
// Their summaries are the words of MLIR's diagnostics.

#ifndef OPGEN_BUILTIN_TYPES
#define OPGEN_BUILTIN_TYPES

include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/BuiltinTypeInterfaces.td"

// A value of the type is its contents, and does not refer to memory.
def ValueSemantics : NativeTypeTrait<"ValueSemantics"> { let cppNamespace = "::mlir"; }

class Builtin_Type<string name, string typeMnemonic, list<Trait> traits = [],
                   string baseCppClass = "::mlir::Type">
    : TypeDef<Builtin_Dialect, name, traits, baseCppClass> {
  let typeName = "builtin." # typeMnemonic;
}

//--- Numbers --------------------------------------------------------------------------------------

def Builtin_Integer : Builtin_Type<"Integer", "integer", [VectorElementTypeInterface]>,
    _Holds<"Integer type with arbitrary precision up to a fixed limit",
           (ins "unsigned":$width, "SignednessSemantics":$signedness)>;
def Builtin_Index : Builtin_Type<"Index", "index", [VectorElementTypeInterface]>,
    _Holds<"Integer-like type with unknown platform-dependent bit width">;
def Builtin_Complex : Builtin_Type<"Complex", "complex">,
    _Holds<"Complex number with a parameterized element type", (ins "Type":$elementType)>;

class Builtin_FloatType<string name, string mnemonic, list<string> declaredInterfaceMethods = []>
    : Builtin_Type<name, mnemonic,
                   [DeclareTypeInterfaceMethods<FloatTypeInterface, declaredInterfaceMethods>]>;
class Builtin_CachedFloatType<string name, string mnemonic,
                              list<string> declaredInterfaceMethods = []>
    : Builtin_FloatType<name, mnemonic, declaredInterfaceMethods>;

// Builtin_Float32 and so on.
foreach width = [16, 32, 64, 80, 128] in
  def "Builtin_Float" # width : Builtin_CachedFloatType<"Float" # width, "f" # width>,
      _Holds<width # "-bit floating-point type">;
def Builtin_BFloat16 : Builtin_CachedFloatType<"BFloat16", "bf16">,
    _Holds<"bfloat16 floating-point type">;
def Builtin_FloatTF32 : Builtin_CachedFloatType<"FloatTF32", "tf32">,
    _Holds<"TF32 floating-point type">;

// Builtin_Float4E2M1FN and so on.
foreach row = [["4E2M1FN", "2-bit exponent and 1-bit mantissa"],
               ["6E2M3FN", "2-bit exponent and 3-bit mantissa"],
               ["6E3M2FN", "3-bit exponent and 2-bit mantissa"],
               ["8E3M4", "3 bits exponent and 4 bit mantissa"],
               ["8E4M3", "3 bit mantissa"],
               ["8E4M3B11FNUZ", "3 bit mantissa"],
               ["8E4M3FN", "3 bit mantissa"],
               ["8E4M3FNUZ", "3 bit mantissa"],
               ["8E5M2", "2 bit mantissa"],
               ["8E5M2FNUZ", "2 bit mantissa"],
               ["8E8M0FNU", "8-bit exponent, no mantissa or sign"]] in {
  defvar format = row[0];
  def "Builtin_Float" # format : Builtin_FloatType<"Float" # format, "f" # format>,
      _Holds<!substr(format, 0, 1) # "-bit floating point with " # row[1]>;
}

//--- Shaped types ---------------------------------------------------------------------------------

def Builtin_VectorTypeElementType : AnyTypeOf<[VectorElementTypeInterface]>;

def Builtin_Vector : Builtin_Type<"Vector", "vector", [ShapedTypeInterface, ValueSemantics]>,
    _Holds<"Multi-dimensional SIMD vector type",
           (ins ArrayRefParameter<"int64_t">:$shape, Builtin_VectorTypeElementType:$elementType,
                ArrayRefParameter<"bool">:$scalableDims)>;

class _BuiltinTensor<string name, string mnemonic>
    : Builtin_Type<name, mnemonic, [ShapedTypeInterface, ValueSemantics], "TensorType">;
def Builtin_RankedTensor : _BuiltinTensor<"RankedTensor", "tensor">,
    _Holds<"Multi-dimensional array with a fixed number of dimensions",
           (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType, "Attribute":$encoding)>;
def Builtin_UnrankedTensor : _BuiltinTensor<"UnrankedTensor", "unranked_tensor">,
    _Holds<"Multi-dimensional array with unknown dimensions", (ins "Type":$elementType)>;

class _BuiltinMemRef<string name, string mnemonic>
    : Builtin_Type<name, mnemonic, [PtrLikeTypeInterface, ShapedTypeInterface], "BaseMemRefType">;
def Builtin_MemRef : _BuiltinMemRef<"MemRef", "memref">,
    _Holds<"Shaped reference to a region of memory",
           (ins ArrayRefParameter<"int64_t">:$shape, "Type":$elementType,
                "MemRefLayoutAttrInterface":$layout, "Attribute":$memorySpace)>;
def Builtin_UnrankedMemRef : _BuiltinMemRef<"UnrankedMemRef", "unranked_memref">,
    _Holds<"Shaped reference, with unknown rank, to a region of memory",
           (ins "Type":$elementType, "Attribute":$memorySpace)>;

//--- The rest -------------------------------------------------------------------------------------

class Builtin_FunctionLike<string Name, string typeMnemonic> : Builtin_Type<Name, typeMnemonic>,
    _Holds<"Map from a list of inputs to a list of results",
           (ins "ArrayRef<Type>":$inputs, "ArrayRef<Type>":$results)>;
def Builtin_Function : Builtin_FunctionLike<"Function", "function">;
def Builtin_Graph : Builtin_FunctionLike<"Graph", "graph">;

def Builtin_None : Builtin_Type<"None", "none">, _Holds<"A unit type">;
def Builtin_Tuple : Builtin_Type<"Tuple", "tuple">,
    _Holds<"Fixed-sized collection of other types", (ins "ArrayRef<Type>":$types)>;
def Builtin_Opaque : Builtin_Type<"Opaque", "opaque">,
    _Holds<"Type of a non-registered dialect",
           (ins "StringAttr":$dialectNamespace, StringRefParameter<>:$typeData)>;

#endif // OPGEN_BUILTIN_TYPES
