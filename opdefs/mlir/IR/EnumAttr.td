// Enums and bit enums, and the attributes and properties that hold them.
//
// Define the enum (`I32Enum`, `I32BitEnum`, ...) and wrap it in an `EnumAttr` or an `EnumProp`.
// The older classes with `Attr` in their names (`I32EnumAttr`, `I32EnumAttrCase`, ...) are at once
// an enum and the constraint on a plain integer attribute that holds it.

#ifndef OPGEN_ENUM_ATTR
#define OPGEN_ENUM_ATTR

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Properties.td"

//--- Cases ----------------------------------------------------------------------------------------

class EnumCase<string sym, int intVal, string strVal, int widthVal> {
  // The case's name in generated code, and its spelling in IR text.
  string symbol = sym;
  string str = strVal;
  int value = intVal;
  int width = widthVal;
}
class I32EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 32>;
class I64EnumCase<string sym, int val, string str = sym> : EnumCase<sym, val, str, 64>;

class IntEnumAttrCaseBase<I intType, string sym, string strVal, int intVal>
    : EnumCase<sym, intVal, strVal, intType.bitwidth>,
      SignlessIntegerAttrBase<intType, "case " # strVal> {
  let predicate = _As<"IntegerAttr",
                      "getValue().eq(::llvm::APInt(" # intType.bitwidth # ", " # intVal # "))">;
}
class I32EnumAttrCase<string sym, int val, string str = sym>
    : IntEnumAttrCaseBase<I32, sym, str, val>;
class I64EnumAttrCase<string sym, int val, string str = sym>
    : IntEnumAttrCaseBase<I64, sym, str, val>;

//--- Cases of bit enums: any mask, no bit, one bit, or a group of other cases ---------------------

class BitEnumCaseBase<string sym, int val, string str, int width> : EnumCase<sym, val, str, width>;

class _Bit<int pos, int width> {
  int mask = !shl(1, pos);
  assert !and(!le(0, pos), !lt(pos, width)), "bit position larger than underlying storage";
}
class _Union<list<BitEnumCaseBase> cases> {
  int mask = !foldl(0, cases, seen, case, !or(seen, case.value));
}

class BitEnumCaseNone<string sym, string str, int width> : BitEnumCaseBase<sym, 0, str, width>;
class BitEnumCaseBit<string sym, int pos, string str, int width>
    : BitEnumCaseBase<sym, _Bit<pos, width>.mask, str, width>;
class BitEnumCaseGroup<string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumCaseBase<sym, _Union<cases>.mask, str, cases[0].width>;

class BitEnumAttrCaseBase<I intType, string sym, int val, string str = sym>
    : BitEnumCaseBase<sym, val, str, intType.bitwidth>,
      SignlessIntegerAttrBase<intType, "case " # str>;
class BitEnumAttrCaseBit<I intType, string sym, int pos, string str = sym>
    : BitEnumAttrCaseBase<intType, sym, _Bit<pos, intType.bitwidth>.mask, str>;
class BitEnumAttrCaseGroup<I intType, string sym, list<BitEnumCaseBase> cases, string str = sym>
    : BitEnumAttrCaseBase<intType, sym, _Union<cases>.mask, str>;

//--- Enums ----------------------------------------------------------------------------------------

class EnumInfo<string name, string summaryValue, list<EnumCase> cases, int width> {
  string className = name;
  string cppNamespace = "";
  string cppType = cppNamespace # "::" # className;
  string summary = summaryValue;
  string description = "";
  list<EnumCase> enumerants = cases;
  int bitwidth = width;
  string underlyingType = "uint" # width # "_t";

  // Only C++ uses these.
  string maxEnumValFnName = "getMaxEnumValFor" # name;
  string stringToSymbolFnName = "symbolize" # name;
  string symbolToStringFnName = "stringify" # name;
  string symbolToStringFnRetType = "::llvm::StringRef";
  string underlyingToSymbolFnName = "symbolize" # name;
}

// `summary`, or else one that lists the values.
class _EnumSummary<string summary, string type, list<EnumCase> cases>
    : _OrElse<summary, "allowed " # type # " cases: "
                       # !interleave(!foreach(case, cases, case.value), ", ")>;

class IntEnum<string name, string summary, list<EnumCase> cases, int width>
    : EnumInfo<name, _EnumSummary<summary, "i" # width, cases>.result, cases, width>;
class I32Enum<string name, string summary, list<EnumCase> cases>
    : IntEnum<name, summary, cases, 32>;
class I64Enum<string name, string summary, list<EnumCase> cases>
    : IntEnum<name, summary, cases, 64>;

class BitEnumBase<list<BitEnumCaseBase> cases> {
  int validBits = _Union<cases>.mask;

  // What stands between cases: `|` or `,`, with any spaces.
  string separator = "|";
  assert !or(!ne(!find(separator, "|"), -1), !ne(!find(separator, ","), -1)),
         "separator must contain '|' or ',' for parameter parsing";

  // Whether a group is printed in place of its members, and whether several cases are quoted.
  bit printBitEnumPrimaryGroups = false;
  bit printBitEnumQuoted = false;
}

class BitEnum<string name, string summary, list<BitEnumCaseBase> cases, int width>
    : EnumInfo<name, summary, cases, width>, BitEnumBase<cases>;

//--- Enums held in integer attributes -------------------------------------------------------------

class EnumAttrInfo<string name, list<EnumCase> cases, SignlessIntegerAttrBase baseClass>
    : EnumInfo<name, baseClass.summary, cases, !cast<I>(baseClass.valueType).bitwidth>,
      Attr<?, baseClass.summary> {
  Attr baseAttrClass = baseClass;
  let valueType = baseAttrClass.valueType;

  // Whether accessors give the enum, and not the integer. Turn it off to wrap it in an `EnumAttr`.
  bit genSpecializedAttr = true;
  string specializedAttrClassName = name # "Attr";

  defvar specialized = cppNamespace # "::" # specializedAttrClassName;
  let predicate = !if(genSpecializedAttr, CPred<"::llvm::isa<" # specialized # ">($_self)">,
                      baseAttrClass.predicate);
  let storageType = !if(genSpecializedAttr, specialized, baseAttrClass.storageType);
  let returnType = !if(genSpecializedAttr, cppType, baseAttrClass.returnType);
  let constBuilderCall = !if(genSpecializedAttr, specialized # "::get($_builder.getContext(), $0)",
                             baseAttrClass.constBuilderCall);

  // The syntax of the enum as a parameter, in C++.
  string parameterParser = ?;
  string parameterPrinter = ?;
}

// As a last base class: cases are written as keywords. The C++ only names what opgen does.
class _SpelledAsKeywords {
  string parameterParser = "parseEnumKeywords($_parser)";
  string parameterPrinter = "printEnumKeywords($_printer, $_self)";
}

class DefaultValuedEnumAttr<EnumAttrInfo attr, EnumCase case>
    : DefaultValuedAttr<attr, attr.cppType # "::" # case.symbol>;

class IntEnumAttrBase<I intType, list<IntEnumAttrCaseBase> cases, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  let predicate = And<[_IsTyped<"IntegerAttr", intType>, _AnyOf<cases>]>;
}
class IntEnumAttr<I intType, string name, string summary, list<IntEnumAttrCaseBase> cases>
    : EnumAttrInfo<name, cases, IntEnumAttrBase<
          intType, cases, _EnumSummary<summary, intType.summary, cases>.result>>,
      _SpelledAsKeywords;
class I32EnumAttr<string name, string summary, list<I32EnumAttrCase> cases>
    : IntEnumAttr<I32, name, summary, cases>;
class I64EnumAttr<string name, string summary, list<I64EnumAttrCase> cases>
    : IntEnumAttr<I64, name, summary, cases>;

class _WithinMask<string value, int mask> : CPred<"(" # value # " & ~" # mask # ") == 0">;

class BitEnumAttrBase<I intType, list<BitEnumCaseBase> cases, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  let predicate = And<[
    _IsTyped<"IntegerAttr", intType>,
    _WithinMask<"::llvm::cast<::mlir::IntegerAttr>($_self).getValue().getZExtValue()",
                _Union<cases>.mask>]>;
}
class BitEnumAttr<I intType, string name, string summary, list<BitEnumCaseBase> cases>
    : EnumAttrInfo<name, cases, BitEnumAttrBase<intType, cases, summary>>, BitEnumBase<cases>,
      _SpelledAsKeywords {
  let printBitEnumQuoted = true;
}

//--- Bit enums and their cases, at each width -----------------------------------------------------

class I8BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 8>;
class I8BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 8>;
class I8BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 8>;
class I8BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 8>;
class I8BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I8, name, summary, cases>;
class I8BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I8, sym, val, str>;
class I8BitEnumAttrCaseNone<string sym, string str = sym> : I8BitEnumAttrCase<sym, 0, str>;
class I8BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I8, sym, pos, str>;
class I8BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I8, sym, cases, str>;

class I16BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 16>;
class I16BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 16>;
class I16BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 16>;
class I16BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 16>;
class I16BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I16, name, summary, cases>;
class I16BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I16, sym, val, str>;
class I16BitEnumAttrCaseNone<string sym, string str = sym> : I16BitEnumAttrCase<sym, 0, str>;
class I16BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I16, sym, pos, str>;
class I16BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I16, sym, cases, str>;

class I32BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 32>;
class I32BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 32>;
class I32BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 32>;
class I32BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 32>;
class I32BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I32, name, summary, cases>;
class I32BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I32, sym, val, str>;
class I32BitEnumAttrCaseNone<string sym, string str = sym> : I32BitEnumAttrCase<sym, 0, str>;
class I32BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I32, sym, pos, str>;
class I32BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I32, sym, cases, str>;

class I64BitEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnum<name, summary, cases, 64>;
class I64BitEnumCase<string sym, int val, string str = sym> : BitEnumCaseBase<sym, val, str, 64>;
class I64BitEnumCaseNone<string sym, string str = sym> : BitEnumCaseNone<sym, str, 64>;
class I64BitEnumCaseBit<string sym, int pos, string str = sym> : BitEnumCaseBit<sym, pos, str, 64>;
class I64BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I64, name, summary, cases>;
class I64BitEnumAttrCase<string sym, int val, string str = sym>
    : BitEnumAttrCaseBase<I64, sym, val, str>;
class I64BitEnumAttrCaseNone<string sym, string str = sym> : I64BitEnumAttrCase<sym, 0, str>;
class I64BitEnumAttrCaseBit<string sym, int pos, string str = sym>
    : BitEnumAttrCaseBit<I64, sym, pos, str>;
class I64BitEnumAttrCaseGroup<string sym, list<BitEnumAttrCaseBase> cases, string str = sym>
    : BitEnumAttrCaseGroup<I64, sym, cases, str>;

//--- Enums as dialect attributes ------------------------------------------------------------------

class EnumParameter<EnumInfo enumInfo>
    : AttrParameter<enumInfo.cppType, "an enum of type " # enumInfo.className> {
  let parser = !if(!isa<EnumAttrInfo>(enumInfo), !cast<EnumAttrInfo>(enumInfo).parameterParser, ?);
  let printer =
      !if(!isa<EnumAttrInfo>(enumInfo), !cast<EnumAttrInfo>(enumInfo).parameterPrinter, ?);
}

// The attribute `#dialect<name case>`. Most set the format "`<` $value `>`".
class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo;
  let mnemonic = name;
  let parameters = (ins EnumParameter<enumInfo>:$value);
  let assemblyFormat = "$value";

  let summary = enumInfo.summary;
  let description = enumInfo.description;
  let cppNamespace = enumInfo.cppNamespace;
  let returnType = enumInfo.cppType;
  let convertFromStorage = "$_self.getValue()";
  let constBuilderCall = cppNamespace # "::" # cppClassName # "::get($_builder.getContext(), $0)";
}

// The C++ value of a spelling, such as "read|write".
class _EnumValue<EnumInfo info, string text> {
  defvar named = !filter(case, info.enumerants,
                         !ne(!find("|" # text # "|", "|" # case.str # "|"), -1));
  assert !eq(!size(!interleave(!foreach(case, named, case.str), "|")), !size(text)),
         "failed to find enum-case '" # text # "'";
  string result = !interleave(!foreach(case, named, info.cppType # "::" # case.symbol), "|");
}

class ConstantEnumCaseBase<Attr attribute, EnumInfo enumInfo, string case>
    : ConstantAttr<attribute, _EnumValue<enumInfo, case>.result>;

class ConstantEnumCase<Attr attribute, string case>
    : ConstantEnumCaseBase<attribute, !if(!isa<EnumInfo>(attribute), !cast<EnumInfo>(attribute),
                                          !cast<EnumAttr>(attribute).enum), case>;

//--- Enums as properties --------------------------------------------------------------------------

// In generic form an integer.
class EnumProp<EnumInfo enumInfo> : Property<enumInfo.cppType, enumInfo.summary> {
  EnumInfo enum = enumInfo;
  let description = enum.description;
  let predicate = !if(
      !isa<BitEnumBase>(enum),
      _WithinMask<"static_cast<" # enum.underlyingType # ">($_self)",
                  !cast<BitEnumBase>(enum).validBits>,
      Or<!foreach(case, enum.enumerants, CPred<"$_self == " # enum.cppType # "::" # case.symbol>)>);
  let optionalParser = "return parseOptionalEnum($_parser, $_storage);";
}

// In generic form `attributeForm` is read as well, and is written if `storeInCustomAttribute`.
class EnumPropWithAttrForm<EnumInfo enumInfo, Attr attributeForm> : EnumProp<enumInfo> {
  Attr attrForm = attributeForm;
  bit storeInCustomAttribute = false;
}

// The same two, spelled `name<case>`.
class NamedEnumProp<EnumInfo enumInfo, string name> : EnumProp<enumInfo> {
  string mnemonic = name;
}
class NamedEnumPropWithAttrForm<EnumInfo enumInfo, string name, Attr attributeForm>
    : EnumPropWithAttrForm<enumInfo, attributeForm> {
  string mnemonic = name;
}

#endif // OPGEN_ENUM_ATTR
