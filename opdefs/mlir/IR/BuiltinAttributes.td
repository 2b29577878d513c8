// The builtin attributes, for use as constraints and parameters. The runtime implements them by
// hand. Their summaries are the words of MLIR's diagnostics.

#ifndef OPGEN_BUILTIN_ATTRIBUTES
#define OPGEN_BUILTIN_ATTRIBUTES

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinDialect.td"
include "mlir/IR/OpAsmInterface.td"

class Builtin_Attr<string name, string attrMnemonic, list<Trait> traits = [],
                   string baseCppClass = "::mlir::Attribute">
    : AttrDef<Builtin_Dialect, name, traits, baseCppClass> {
  let attrName = "builtin." # attrMnemonic;
}

class _Containing<string what, dag contents> : _Holds<"An Attribute containing " # what, contents>;

//--- Single values --------------------------------------------------------------------------------

def Builtin_UnitAttr : Builtin_Attr<"Unit", "unit">, _Holds<"An Attribute value of `unit` type">;

def Builtin_IntegerAttr : Builtin_Attr<"Integer", "integer", [TypedAttrInterface]>,
    _Containing<"a integer value",
                (ins AttributeSelfTypeParameter<"">:$type, APIntParameter<"">:$value)>;
def Builtin_FloatAttr : Builtin_Attr<"Float", "float", [TypedAttrInterface]>,
    _Containing<"a floating-point value",
                (ins AttributeSelfTypeParameter<"">:$type, APFloatParameter<"">:$value)>;
def Builtin_StringAttr : Builtin_Attr<"String", "string", [TypedAttrInterface]>,
    _Containing<"a string",
                (ins StringRefParameter<>:$value, AttributeSelfTypeParameter<"">:$type)>;
def Builtin_TypeAttr : Builtin_Attr<"Type", "type">, _Containing<"a Type", (ins "Type":$value)>;
def Builtin_SymbolRefAttr : Builtin_Attr<"SymbolRef", "symbol_ref">,
    _Containing<"a symbolic reference to an Operation",
                (ins "StringAttr":$rootReference,
                     ArrayRefParameter<"FlatSymbolRefAttr">:$nestedReferences)>;
def Builtin_OpaqueAttr : Builtin_Attr<"Opaque", "opaque", [TypedAttrInterface]>,
    _Holds<"An opaque representation of another Attribute",
           (ins "StringAttr":$dialectNamespace, StringRefParameter<>:$attrData,
                AttributeSelfTypeParameter<"">:$type)>;

//--- Maps, sets and layouts -----------------------------------------------------------------------

def Builtin_AffineMapAttr
    : Builtin_Attr<"AffineMap", "affine_map", [MemRefLayoutAttrInterface, OpAsmAttrInterface]>,
      _Containing<"an AffineMap object", (ins "AffineMap":$value)>;
def Builtin_IntegerSetAttr : Builtin_Attr<"IntegerSet", "integer_set", [OpAsmAttrInterface]>,
    _Containing<"an IntegerSet object", (ins "IntegerSet":$value)>;
def StridedLayoutAttr
    : Builtin_Attr<"StridedLayout", "strided_layout", [MemRefLayoutAttrInterface]>,
      _Holds<"An Attribute representing a strided layout of a shaped type",
             (ins "int64_t":$offset, ArrayRefParameter<"int64_t">:$strides)>;

//--- Collections ----------------------------------------------------------------------------------

def Builtin_ArrayAttr : Builtin_Attr<"Array", "array">,
    _Holds<"A collection of other Attribute values", (ins ArrayRefParameter<"Attribute">:$value)>;
def Builtin_DictionaryAttr : Builtin_Attr<"Dictionary", "dictionary">,
    _Holds<"An dictionary of named Attribute values",
           (ins ArrayRefParameter<"NamedAttribute">:$value)>;

def Builtin_DenseArrayRawDataParameter : ArrayRefParameter<"char", "the bytes of the elements">;
def Builtin_DenseArray : Builtin_Attr<"DenseArray", "dense_array", [BlobAttrInterface]>,
    _Holds<"A dense array of integer or floating point elements.",
           (ins "Type":$elementType, "int64_t":$size, Builtin_DenseArrayRawDataParameter:$rawData)>;

class _HoldsElements<string text, dag data>
    : _Holds<text, !con((ins AttributeSelfTypeParameter<"", "ShapedType">:$type), data)>;
class _HoldsDense<string what, dag data>
    : _HoldsElements<"An Attribute containing a dense multi-dimensional array " # what, data>;

def Builtin_DenseIntOrFPElementsAttr
    : Builtin_Attr<"DenseIntOrFPElements", "dense_int_or_fp_elements", [ElementsAttrInterface],
                   "DenseElementsAttr">,
      _HoldsDense<"of integer or floating-point values", (ins "ArrayRef<char>":$rawData)>;
def Builtin_DenseStringElementsAttr
    : Builtin_Attr<"DenseStringElements", "dense_string_elements", [ElementsAttrInterface],
                   "DenseElementsAttr">,
      _HoldsDense<"of strings", (ins "ArrayRef<StringRef>":$value)>;
def Builtin_DenseResourceElementsAttr
    : Builtin_Attr<"DenseResourceElements", "dense_resource_elements",
                   [ElementsAttrInterface, BlobAttrInterface]>,
      _HoldsDense<"backed by a resource",
                  (ins ResourceHandleParameter<"DenseResourceElementsHandle">:$rawHandle)>;
def Builtin_SparseElementsAttr
    : Builtin_Attr<"SparseElements", "sparse_elements", [ElementsAttrInterface]>,
      _HoldsElements<"An opaque representation of a multi-dimensional array",
                     (ins "DenseIntElementsAttr":$indices, "DenseElementsAttr":$values)>;

#endif // OPGEN_BUILTIN_ATTRIBUTES
