// The `arith` dialect's own record, and its enums and attributes.

#ifndef OPGEN_ARITH_BASE
#define OPGEN_ARITH_BASE

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "opgen/Rust.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let cppNamespace = "::mlir::arith";
  let summary = "Integer and floating-point arithmetic";
  let description = [{
    The ops work on scalars, and element by element on vectors and tensors. An integer is two's
    complement and has no sign of its own: where it matters, the op's name says how to read it.
  }];
  let useDefaultAttributePrinterParser = true;
}

//--- Enums ----------------------------------------------------------------------------------------

// Cases that are numbered from `first`.
class Arith_Cases<list<string> names, int first = 0> {
  list<I64EnumAttrCase> cases =
      !foreach(i, !range(names), I64EnumAttrCase<names[i], !add(first, i)>);
}

// One bit for each name, from the lowest.
class Arith_Flags<list<string> names> {
  list<BitEnumAttrCaseBase> cases = !foreach(i, !range(names), I32BitEnumAttrCaseBit<names[i], i>);
}

class Arith_FlagsEnum<string name, string summary, list<BitEnumCaseBase> cases>
    : I32BitEnumAttr<name, summary, !listconcat([I32BitEnumAttrCaseNone<"none">], cases)> {
  let genSpecializedAttr = false;
  let printBitEnumPrimaryGroups = true;
}

defvar Arith_FastMathBits =
    Arith_Flags<["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"]>.cases;

let cppNamespace = "::mlir::arith" in {
  def Arith_CmpIPredicateAttr : I64EnumAttr<"CmpIPredicate", "",
      Arith_Cases<["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>.cases>;

  def Arith_CmpFPredicateAttr : I64EnumAttr<"CmpFPredicate", "", !listconcat(
      [I64EnumAttrCase<"AlwaysFalse", 0, "false">],
      !foreach(case, Arith_Cases<["oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                  "ueq", "ugt", "uge", "ult", "ule", "une", "uno"], 1>.cases,
               I64EnumAttrCase<!toupper(case.str), case.value, case.str>),
      [I64EnumAttrCase<"AlwaysTrue", 15, "true">])>;

  def Arith_RoundingModeAttr : I32EnumAttr<"RoundingMode", "Floating point rounding mode", [
      I32EnumAttrCase<"to_nearest_even", 0>, I32EnumAttrCase<"downward", 1>,
      I32EnumAttrCase<"upward", 2>, I32EnumAttrCase<"toward_zero", 3>,
      I32EnumAttrCase<"to_nearest_away", 4>]>;

  // No op here takes this. It is for the atomics and reductions of other dialects.
  def AtomicRMWKindAttr : I64EnumAttr<"AtomicRMWKind", "",
      Arith_Cases<["addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
                   "minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori"]>.cases>;

  let separator = "," in
  def FastMathFlags : Arith_FlagsEnum<"FastMathFlags", "Floating point fast math flags",
      !listconcat(Arith_FastMathBits, [I32BitEnumAttrCaseGroup<"fast", Arith_FastMathBits>])>;

  let separator = ", " in
  def Arith_IntegerOverflowFlags : Arith_FlagsEnum<
      "IntegerOverflowFlags", "Integer overflow arith flags", Arith_Flags<["nsw", "nuw"]>.cases>;
}

let assemblyFormat = "`<` $value `>`" in {
  def Arith_FastMathAttr : EnumAttr<Arith_Dialect, FastMathFlags, "fastmath"> {
    let description = "What a floating-point op may assume or approximate, as in LLVM IR.";
  }
  def Arith_IntegerOverflowAttr : EnumAttr<Arith_Dialect, Arith_IntegerOverflowFlags, "overflow"> {
    let description = "Makes signed (`nsw`) or unsigned (`nuw`) overflow give poison.";
  }
}

#endif // OPGEN_ARITH_BASE
