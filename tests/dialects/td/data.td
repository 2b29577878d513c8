// Every feature of the formats of types and attributes, and every kind of enum.

#ifndef DATA_TD
#define DATA_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Data_Dialect : Dialect {
  let name = "data";
  let cppNamespace = "::data";
}

class Data_Type<string name, string keyword> : TypeDef<Data_Dialect, name> { let mnemonic = keyword; }
class Data_Attr<string name, string keyword, list<Trait> traits = []>
    : AttrDef<Data_Dialect, name, traits> { let mnemonic = keyword; }

def Side : I32Enum<"Side", "a side", [
  I32EnumCase<"Left", 0, "left">, I32EnumCase<"Right", 7, "right">, I32EnumCase<"Both", 8, "both sides">
]> { let cppNamespace = "::data"; }

def Read : I8BitEnumCaseBit<"Read", 0, "read">;
def Write : I8BitEnumCaseBit<"Write", 1, "write">;
def Access : I8BitEnum<"Access", "access rights", [
  I8BitEnumCaseNone<"None", "none">, Read, Write, I8BitEnumCaseBit<"Run", 2, "run">,
  BitEnumCaseGroup<"Edit", [Read, Write], "edit">
]> {
  let cppNamespace = "::data";
  let printBitEnumPrimaryGroups = 1;
}
def Whole : I8BitEnum<"Whole", "rights that come together", [BitEnumCaseGroup<"Edit", [Read, Write], "edit">]> {
  let cppNamespace = "::data";
}
def Level : I64EnumAttr<"Level", "a level", [
  I64EnumAttrCase<"Low", 1, "low">, I64EnumAttrCase<"High", 2, "high">
]> { let cppNamespace = "::data"; }

def SideAttr : EnumAttr<Data_Dialect, Side, "side"> { let assemblyFormat = "`<` $value `>`"; }
def AccessAttr : EnumAttr<Data_Dialect, Access, "access"> { let assemblyFormat = "`<` $value `>`"; }

def UnitType : Data_Type<"Unit", "unit">;

def PairType : Data_Type<"Pair", "pair"> {
  let parameters = (ins "::mlir::Type":$first, AnyFloat:$second);
  let assemblyFormat = "`<` params `>`";
}

def GridType : Data_Type<"Grid", "grid"> {
  let parameters = (ins ArrayRefParameter<"int64_t">:$sizes, "::mlir::Type":$element,
                        DefaultValuedParameter<"unsigned", "1">:$stride);
  let assemblyFormat = "`<` `[` $sizes `]` `of` $element (`,` `by` $stride^)? `>`";
}

def MaybeType : Data_Type<"Maybe", "maybe"> {
  let parameters = (ins OptionalParameter<"::mlir::Type">:$value);
  let assemblyFormat = "`<` (`just` $value^) : (`nothing`)? `>`";
}

// MLIR prints no space after the group, and so `<of i325>`.
def CountType : Data_Type<"Count", "count"> {
  let parameters = (ins OptionalParameter<"::mlir::Type">:$element, "int":$count);
  let assemblyFormat = "`<` (`of` $element^)? $count `>`";
}

def NestType : Data_Type<"Nest", "nest"> {
  let parameters = (ins "PairType":$bare, "PairType":$full);
  let assemblyFormat = "`<` $bare `,` qualified($full) `>`";
}

def SpacedType : Data_Type<"Spaced", "spaced"> {
  let parameters = (ins "int":$a, "int":$b);
  let assemblyFormat = "`<` ` ` $a `` `:` `` $b ` ` `>`";
}

def SpanType : Data_Type<"Span", "span"> {
  let parameters = (ins "int64_t":$start, "int64_t":$end);
  let assemblyFormat = "`<` $start custom<Extent>($end, ref($start), \"1\") `>`";
  let genVerifyDecl = 1;
}

def WordType : Data_Type<"Word", "word"> {
  let parameters = (ins "unsigned":$bytes);
  let hasCustomAssemblyFormat = 1;
}

def ScalarsAttr : Data_Attr<"Scalars", "scalars"> {
  let parameters = (ins "bool":$flag, "int8_t":$small, "uint64_t":$large, "double":$real,
                        StringRefParameter<>:$text, EnumParameter<Side>:$side);
  let assemblyFormat = "`<` params `>`";
}

def OptionsAttr : Data_Attr<"Options", "options"> {
  let parameters = (ins "unsigned":$size, DefaultValuedParameter<"bool", "false">:$fast,
                        OptionalParameter<"::mlir::StringAttr">:$label,
                        OptionalParameter<"std::optional<int64_t>">:$limit,
                        OptionalParameter<"SideAttr">:$side);
  let assemblyFormat = "`<` struct(params) `>`";
}

def PartlyAttr : Data_Attr<"Partly", "partly"> {
  let parameters = (ins "int":$head, "int":$x, "int":$y);
  let assemblyFormat = "`<` $head `:` struct($x, $y) `>`";
}

def LiteralAttr : Data_Attr<"Literal", "literal", [TypedAttrInterface]> {
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, "int64_t":$value);
  let assemblyFormat = "`<` $value `>`";
}

def SidesAttr : ArrayOfAttr<Data_Dialect, "Sides", "sides", "SideAttr">;

#endif // DATA_TD
