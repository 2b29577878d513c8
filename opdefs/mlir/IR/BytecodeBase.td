// The classes with which a dialect tells `mlir-tblgen -gen-bytecode` how its types and attributes
// are encoded. opgen generates nothing from them, so those here hold no C++ but the names of types.

#ifndef OPGEN_BYTECODE_BASE
#define OPGEN_BYTECODE_BASE

// One encoded member, and the C++ for each step of reading and writing it.
class Bytecode<string parse = "", string build = "", string print = "", string get = "",
               string t = ""> {
  string cType = t;
  string cParser = parse;
  string cBuilder = build;
  string cGetter = get;
  string cPrinter = print;
  // Chooses among several encodings of one C++ type.
  string printerPredicate = "";
}

// Each is `t` with one piece replaced.
class _Like<Bytecode t> : Bytecode<t.cParser, t.cBuilder, t.cPrinter, t.cGetter, t.cType>;
class WithType<string ty = "", Bytecode t = Bytecode<>> : _Like<t> { let cType = ty; }
class WithParser<string p = "", Bytecode t = Bytecode<>> : _Like<t> { let cParser = p; }
class WithBuilder<string b = "", Bytecode t = Bytecode<>> : _Like<t> { let cBuilder = b; }
class WithGetter<string g = "", Bytecode t = Bytecode<>> : _Like<t> { let cGetter = g; }
class WithPrinter<string p = "", Bytecode t = Bytecode<>> : _Like<t> { let cPrinter = p; }

//--- Members --------------------------------------------------------------------------------------

class _Encoded<string type = ""> : WithParser<"", WithType<type>>;

class AttributeKind : _Encoded;
class TypeKind : _Encoded;
def Attribute : AttributeKind;
def Type : TypeKind;

def Bool : _Encoded<"bool">;
def VarInt : _Encoded<"uint64_t">;
def SignedVarInt : _Encoded<"int64_t">;
def Blob : _Encoded<"ArrayRef<char>">;

// `s` names the member that gives the number's type.
class KnownWidthAPInt<string s> : _Encoded<"FailureOr<APInt>"> { string typedBy = s; }
class KnownSemanticsAPFloat<string s> : _Encoded<"FailureOr<APFloat>"> { string typedBy = s; }

class ResourceHandle<string s> : _Encoded<"FailureOr<" # s # ">">;

// Computed by the expression `d` from earlier members. It takes no bytes.
class LocalVar<string t, string d> : _Encoded<t> { string computedBy = d; }

// A def of this class has a dag `members`.
class CompositeBytecode<string t = ""> : WithType<t>;

// A count, and that many of `t`. An element that is no attribute or type is wrapped in `List`.
class Array<Bytecode t> {
  Bytecode elemT = t;
  string cBuilder = "";
}
class List<Bytecode t> : WithGetter<"", t>;
def BoolList : List<Bool>;
def SignedVarIntList : List<SignedVarInt>;

//--- Types and attributes -------------------------------------------------------------------------

// The operators of `members`.
def attr;
def type;
def none;

class DialectAttrOrType<dag d> {
  string cType = "";
  dag members = d;
  code postProcess = "";
}
class DialectAttribute<dag d> : DialectAttrOrType<d>, AttributeKind;
class DialectType<dag d> : DialectAttrOrType<d>, TypeKind;

// The position in `elems` is the code that opens an encoding. `ReservedOrDead` leaves one unused.
class _Codes<string name> {
  string dialect = name;
  list<DialectAttrOrType> elems;
}
class DialectAttributes<string d> : _Codes<d>;
class DialectTypes<string d> : _Codes<d>;
def ReservedOrDead : DialectAttrOrType<(none)>;

#endif // OPGEN_BYTECODE_BASE
