// The members of each builtin attribute and type in bytecode, for the encodings of other dialects
// to name. The runtime reads and writes them by hand.

#ifndef OPGEN_BUILTIN_DIALECT_BYTECODE
#define OPGEN_BUILTIN_DIALECT_BYTECODE

include "mlir/IR/BytecodeBase.td"

def LocationAttr : AttributeKind;
def String : _Encoded<"StringRef">;
defvar FloatType = Type;
def ShapedType : WithType<"ShapedType", Type>;
def MemRefLayout : WithType<"MemRefLayoutAttrInterface", Attribute>;
foreach name = ["DenseElementsAttr", "DenseIntElementsAttr"] in
  def "" # name : WithType<name, Attribute>;

class _Composite<dag parts> : CompositeBytecode { dag members = parts; }

//--- Attributes -----------------------------------------------------------------------------------

def UnitAttr : DialectAttribute<(attr)>;
def TypeAttr : DialectAttribute<(attr Type:$value)>;
def IntegerAttr : DialectAttribute<(attr Type:$type, KnownWidthAPInt<"type">:$value)>;
def FloatAttr : DialectAttribute<(attr Type:$type, KnownSemanticsAPFloat<"type">:$value)>;
def DistinctAttr : DialectAttribute<(attr Attribute:$referencedAttr)>;

let cType = "StringAttr" in {
  def StringAttr : DialectAttribute<(attr String:$value)>;
  def StringAttrWithType : DialectAttribute<!con(StringAttr.members, (attr Type:$type))>;
}

def FlatSymbolRefAttr : DialectAttribute<(attr StringAttr:$rootReference)>;
def SymbolRefAttr : DialectAttribute<
    !con(FlatSymbolRefAttr.members, (attr Array<FlatSymbolRefAttr>:$nestedReferences))>;

def NamedAttribute : _Composite<(attr StringAttr:$name, Attribute:$value)>;
def DictionaryAttr : DialectAttribute<(attr Array<NamedAttribute>:$value)>;
def ArrayAttr : DialectAttribute<(attr Array<Attribute>:$value)>;
def DenseArrayAttr : DialectAttribute<(attr Type:$elementType, VarInt:$size, Blob:$rawData)>;

class _Elements<dag data> : DialectAttribute<!con((attr ShapedType:$type), data)>;
def DenseIntOrFPElementsAttr : _Elements<(attr Blob:$rawData)>;
def DenseStringElementsAttr
    : _Elements<(attr VarInt:$_isSplat, _Encoded<"SmallVector<StringRef>">:$rawStringData)>;
def DenseResourceElementsAttr
    : _Elements<(attr ResourceHandle<"DenseResourceElementsHandle">:$rawHandle)>;
def SparseElementsAttr : _Elements<(attr DenseIntElementsAttr:$indices, DenseElementsAttr:$values)>;

//--- Locations ------------------------------------------------------------------------------------

def Location : _Composite<(attr LocationAttr:$value)>;

def UnknownLoc : DialectAttribute<(attr)>;
def NameLoc : DialectAttribute<(attr StringAttr:$name, LocationAttr:$childLoc)>;
def CallSiteLoc : DialectAttribute<(attr LocationAttr:$callee, LocationAttr:$caller)>;

class _InFile<dag place> : DialectAttribute<!con((attr StringAttr:$filename), place)> {
  let cType = "FileLineColRange";
}
def FileLineColLoc : _InFile<(attr VarInt:$start_line, VarInt:$start_column)>;
def FileLineColRange : _InFile<(attr _Encoded<"SmallVector<uint64_t>">:$rawLocData)>;

let cType = "FusedLoc" in {
  def FusedLoc : DialectAttribute<(attr Array<Location>:$locations)>;
  def FusedLocWithMetadata : DialectAttribute<!con(FusedLoc.members, (attr Attribute:$metadata))>;
}

//--- Types ----------------------------------------------------------------------------------------

foreach name = ["None", "Index", "BFloat16", "Float16", "Float32", "Float64", "Float80",
                "Float128"] in
  def name # "Type" : DialectType<(type)>;

// The two lowest bits are the signedness.
def IntegerType : DialectType<(type VarInt:$_widthAndSignedness)>;
def TupleType : DialectType<(type Array<Type>:$types)>;
def FunctionType : DialectType<(type Array<Type>:$inputs, Array<Type>:$results)>;

defvar _Unranked = (type Type:$elementType);
defvar _Ranked = !con((type Array<SignedVarIntList>:$shape), _Unranked);

def ComplexType : DialectType<_Unranked>;
def UnrankedTensorType : DialectType<_Unranked>;

// A type with a second encoding, which starts with a member that most of its instances lack.
multiclass _WithOptional<string suffix, dag optional, dag members> {
  let cType = NAME in {
    def "" : DialectType<members>;
    def NAME # suffix : DialectType<!con(optional, members)>;
  }
}
defm VectorType : _WithOptional<"WithScalableDims", (type Array<BoolList>:$scalableDims), _Ranked>;
defm RankedTensorType : _WithOptional<"WithEncoding", (type Attribute:$encoding), _Ranked>;
defm UnrankedMemRefType : _WithOptional<"WithMemSpace", (type Attribute:$memorySpace), _Unranked>;
defm MemRefType : _WithOptional<"WithMemSpace", (type Attribute:$memorySpace),
                                !con(_Ranked, (type MemRefLayout:$layout))>;

//--- Codes ----------------------------------------------------------------------------------------

let elems = [
    /* 0 */ ArrayAttr, DictionaryAttr, StringAttr, StringAttrWithType, FlatSymbolRefAttr,
    /* 5 */ SymbolRefAttr, TypeAttr, UnitAttr, IntegerAttr, FloatAttr,
    /* 10 */ CallSiteLoc, FileLineColLoc, FusedLoc, FusedLocWithMetadata, NameLoc,
    /* 15 */ UnknownLoc, DenseResourceElementsAttr, DenseArrayAttr, DenseIntOrFPElementsAttr,
    /* 19 */ DenseStringElementsAttr, SparseElementsAttr, DistinctAttr, FileLineColRange] in
def BuiltinDialectAttributes : DialectAttributes<"Builtin">;

let elems = [
    /* 0 */ IntegerType, IndexType, FunctionType, BFloat16Type, Float16Type,
    /* 5 */ Float32Type, Float64Type, Float80Type, Float128Type, ComplexType,
    /* 10 */ MemRefType, MemRefTypeWithMemSpace, NoneType, RankedTensorType,
    /* 14 */ RankedTensorTypeWithEncoding, TupleType, UnrankedMemRefType,
    /* 17 */ UnrankedMemRefTypeWithMemSpace, UnrankedTensorType, VectorType,
    /* 20 */ VectorTypeWithScalableDims] in
def BuiltinDialectTypes : DialectTypes<"Builtin">;

#endif // OPGEN_BUILTIN_DIALECT_BYTECODE
