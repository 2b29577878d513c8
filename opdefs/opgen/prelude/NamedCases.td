// MLIR gives each case of an enum a def. These make such defs from the enum: the one for the case
// at each position is called by the `defm`'s name and then the suffix at that position.

#ifndef OPGEN_NAMED_CASES
#define OPGEN_NAMED_CASES

include "mlir/IR/EnumAttr.td"

multiclass _NamedI32Cases<EnumInfo info, list<string> suffixes> {
  foreach i = !range(suffixes) in {
    defvar case = info.enumerants[i];
    def NAME # suffixes[i] : I32EnumAttrCase<case.symbol, case.value, case.str>;
  }
}

multiclass _NamedI64Cases<EnumInfo info, list<string> suffixes> {
  foreach i = !range(suffixes) in {
    defvar case = info.enumerants[i];
    def NAME # suffixes[i] : I64EnumAttrCase<case.symbol, case.value, case.str>;
  }
}

// For a bit enum that starts with the empty set, and goes on with a case for each bit.
multiclass _NamedBits<EnumInfo info, string none, list<string> suffixes> {
  def NAME # none : I32BitEnumAttrCaseNone<info.enumerants[0].symbol>;
  foreach i = !range(suffixes) in
    def NAME # suffixes[i] : I32BitEnumAttrCaseBit<info.enumerants[!add(i, 1)].symbol, i>;
}

// The suffixes of MLIR's that are the cases' spellings.
class _Spellings<EnumInfo info> { list<string> all = !foreach(case, info.enumerants, case.str); }

#endif // OPGEN_NAMED_CASES
