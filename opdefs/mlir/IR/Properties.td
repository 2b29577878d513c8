// Properties: arguments of an op that are plain values and not attributes.
//
// opgen knows how to read, print and store the properties of this file from their class and their
// `storageType`. The C++ in `parser`, `printer` and their kin therefore only names what is done,
// and a property that replaces it needs a hook.

#ifndef OPGEN_PROPERTIES
#define OPGEN_PROPERTIES

include "mlir/IR/Constraints.td"

class Property<string storageTypeParam = "", string desc = "",
               string interfaceTypeParam = storageTypeParam>
    : PropConstraint<TruePred, desc, interfaceTypeParam> {
  string description = "";
  code storageType = storageTypeParam;
  string defaultValue = "";

  // What `DefaultValuedProp` or `ConfinedProp` wraps.
  Property baseProperty = ?;

  // Only a property with an `optionalParser` may open an optional group.
  code parser = "$_storage = *::mlir::FieldParser<" # storageType # ">::parse($_parser);";
  code optionalParser = "";
  code printer = "$_printer << $_storage";

  // The attribute that stands for the value in generic form.
  code convertToAttribute = "return convertToAttribute($_ctxt, $_storage);";
  code convertFromAttribute = "return convertFromAttribute($_storage, $_attr, $_diag);";

  // Only C++ uses these.
  code convertFromStorage = "$_storage";
  code assignToStorage = "$_storage = $_value";
  string storageTypeValueOverride = "";
  code hashProperty = "";
  code readFromMlirBytecode = "";
  code writeToMlirBytecode = "";
}

defvar readMlirBytecodeUsingConvertFromAttribute = "";
defvar writeMlirBytecodeWithConvertToAttribute = "";

//--- Single values --------------------------------------------------------------------------------

class IntProp<string storageTypeParam, string desc = "">
    : Property<storageTypeParam, _OrElse<desc, storageTypeParam>.result> {
  let optionalParser = "return $_parser.parseOptionalInteger($_storage);";
  let printer = "$_printer.printInteger($_storage)";
}

class _cls_BoolProp : IntProp<"bool", "boolean">;

class _cls_StringProp : Property<"std::string", "string", "::llvm::StringRef"> {
  let optionalParser = "return $_parser.parseOptionalString(&$_storage);";
  let printer = "$_printer.printString($_storage)";
}

// A flag. Outside an optional group it is spelled `unit` or `unit_absent`.
class _cls_UnitProp : Property<"bool", "unit property"> {
  let defaultValue = "false";
  let optionalParser = "return parseOptionalUnit($_parser, $_storage);";
}

def I32Prop : IntProp<"int32_t">;
def I64Prop : IntProp<"int64_t">;
def BoolProp : _cls_BoolProp;
def StringProp : _cls_StringProp;
def UnitProp : _cls_UnitProp;

//--- Wrappers -------------------------------------------------------------------------------------

class _WrappedProp<Property p> : Property<p.storageType, p.summary, p.interfaceType> {
  let baseProperty = p;
  let predicate = p.predicate;
  let description = p.description;
  let defaultValue = p.defaultValue;
  let storageTypeValueOverride = p.storageTypeValueOverride;
  let parser = p.parser;
  let optionalParser = p.optionalParser;
  let printer = p.printer;
  let convertToAttribute = p.convertToAttribute;
  let convertFromAttribute = p.convertFromAttribute;
}

class DefaultValuedProp<Property p, string default = "", string storageDefault = "">
    : _WrappedProp<p> {
  let defaultValue = default;
  let storageTypeValueOverride = storageDefault;
}

class ConfinedProp<Property p, Pred pred, string newSummary = ""> : _WrappedProp<p> {
  let predicate = !if(!eq(p.predicate, TruePred), pred, And<[p.predicate, pred]>);
  let summary = _OrElse<newSummary, p.summary>.result;
}

class ConstantProp<Property prop, string val>
    : ConfinedProp<prop, CPred<"$_self == " # val>, "constant '" # prop.summary # "': " # val> {
  string value = val;
}

//--- Containers -----------------------------------------------------------------------------------

// A list in square brackets, which in generic form is an array attribute.
class ArrayProp<Property elem = Property<>, string newSummary = "">
    : Property<"::llvm::SmallVector<" # elem.storageType # ">",
               _OrElse<newSummary, "array of " # elem.summary>.result,
               "::llvm::ArrayRef<" # elem.storageType # ">"> {
  Property opgenElement = elem;
  let predicate = !if(!eq(elem.predicate, TruePred), TruePred,
                      Concat<"::llvm::all_of($_self, [&](auto item) { return ",
                             _Of<"item", elem.predicate>, "; })">);
  let optionalParser = "return parseOptionalList($_parser, $_storage);";
}

// The same, but in generic form a dense array.
class IntArrayProp<Property elem, string newSummary = ""> : ArrayProp<elem, newSummary>;

// `none`, or a value. The value is spelled `some<value>` unless `p` can tell that it is there.
class OptionalProp<Property p, bit canDelegateParsing = 1>
    : Property<"std::optional<" # p.storageType # ">", "optional " # p.summary,
               "std::optional<" # p.interfaceType # ">"> {
  Property opgenElement = p;
  defvar bare = !and(canDelegateParsing, !empty(p.defaultValue), !ne(p.optionalParser, ""));
  let defaultValue = "std::nullopt";
  let predicate = !if(!eq(p.predicate, TruePred), TruePred,
                      Or<[CPred<"!$_self.has_value()">, _Of<"(*$_self)", p.predicate>]>);
  let optionalParser = "return parseNoneOrValue($_parser, $_storage);";
  let printer = "printNoneOrValue($_printer, $_storage" # !if(bare, ")", [{, "some<", ">")}]);
  assert !or(!not(bare), !eq(defaultValue, "std::nullopt")),
         "an OptionalProp with a default needs canDelegateParsing = 0";
}

//--- Former names ---------------------------------------------------------------------------------

class _Renamed<string name> : Deprecated<"it is now called " # name>;

def I32Property : IntProp<"int32_t">, _Renamed<"I32Prop">;
def I64Property : IntProp<"int64_t">, _Renamed<"I64Prop">;
def BoolProperty : _cls_BoolProp, _Renamed<"BoolProp">;
def StringProperty : _cls_StringProp, _Renamed<"StringProp">;
def UnitProperty : _cls_UnitProp, _Renamed<"UnitProp">;

class IntProperty<string storageTypeParam, string desc = "">
    : IntProp<storageTypeParam, desc>, _Renamed<"IntProp">;
class DefaultValuedProperty<Property p, string default = "", string storageDefault = "">
    : DefaultValuedProp<p, default, storageDefault>, _Renamed<"DefaultValuedProp">;
class ConfinedProperty<Property p, Pred pred, string newSummary = "">
    : ConfinedProp<p, pred, newSummary>, _Renamed<"ConfinedProp">;
class ArrayProperty<Property elem = Property<>, string newSummary = "">
    : ArrayProp<elem, newSummary>, _Renamed<"ArrayProp">;
class IntArrayProperty<Property elem, string newSummary = "">
    : IntArrayProp<elem, newSummary>, _Renamed<"IntArrayProp">;
class OptionalProperty<Property p, bit canDelegateParsing = 1>
    : OptionalProp<p, canDelegateParsing>, _Renamed<"OptionalProp">;

#endif // OPGEN_PROPERTIES
