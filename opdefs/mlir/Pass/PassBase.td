// Passes: their flags, options and statistics. docs/rules.md says what opgen makes of them.

#ifndef OPGEN_PASS_BASE
#define OPGEN_PASS_BASE

// The field `varName` of a pass, which a pipeline sets with `arg=value`. The type and the default
// are C++. An enum lists its values in `additionalFlags`, as `clEnumValN(Enum::Case, "text", "help")`.
class Option<string varName, string arg, string valueType, string default, string desc,
             string additionalFlags = ""> {
  string cppName = varName;
  string argument = arg;
  string type = valueType;
  string defaultValue = default;
  string description = desc;
  string additionalOptFlags = additionalFlags;
}

// An option that takes any number of values, with commas between them.
class ListOption<string varName, string arg, string valueType, string desc,
                 string additionalFlags = "">
    : Option<varName, arg, valueType, "", desc, additionalFlags>;

// A counter in the field `varName`, which reports call `statName`.
class Statistic<string varName, string statName, string desc> {
  string cppName = varName;
  string name = statName;
  string description = desc;
}

class PassBase<string passArg, string base> {
  // The pass's flag, and its name in a pipeline.
  string argument = passArg;
  string summary = "";
  string description = "";

  list<Option> options = [];
  list<Statistic> statistics = [];

  // The C++ classes of the dialects whose ops it builds.
  list<string> dependentDialects = [];

  // opgen reads only the template argument of the first, which says what the pass runs on.
  string baseClass = base;
  code constructor = "";
}

// Runs on ops of the C++ class `operation`, or without one on any op.
class Pass<string passArg, string operation = "">
    : PassBase<passArg, "::mlir::OperationPass<" # operation # ">">;

// Runs on ops that have this interface.
class InterfacePass<string passArg, string interface>
    : PassBase<passArg, "::mlir::InterfacePass<" # interface # ">">;

#endif // OPGEN_PASS_BASE
