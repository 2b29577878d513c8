// The canonicalizations of `index`. Each is right whether an `index` has 32 bits or 64.

#ifndef OPGEN_INDEX_RULES
#define OPGEN_INDEX_RULES

include "opgen/Rules.td"
include "opgen/dialects/Index.td"

// What the op would fold two constants to. There is nothing where the two widths disagree.
def Index_Merged : RustCall<"crate::dialects::index::simplify::merged">;

foreach op = [Index_AddOp, Index_MulOp, Index_AndOp, Index_OrOp, Index_XOrOp,
              Index_MaxSOp, Index_MaxUOp, Index_MinSOp, Index_MinUOp] in
def !subst("Op", "Twice", !subst("_", "", !cast<string>(op))) : Pat<
    (op:$outer (op $x, (ConstantLikeMatcher IndexAttr:$a)), (ConstantLikeMatcher IndexAttr:$b)),
    (op $x, (Index_ConstantOp (Index_Merged $outer, $a, $b)))>, Canonicalization;

// A difference may wrap, so it tells whether its sides are equal, but not which is the greater.
def Index_IsEquality : RustConstraint<[{
  |cx, it: IndexCmpPredicateAttr| matches!(it.value(cx), IndexCmpPredicate::Eq | IndexCmpPredicate::Ne)
}], "is eq or ne">;

defvar Index_Zero = (ConstantLikeMatcher ConstantAttr<IndexAttr, "0">:$zero);

def IndexDifferenceIsZero : Pat<(Index_CmpOp $predicate, (Index_SubOp $x, $y), Index_Zero),
                                (Index_CmpOp $predicate, $x, $y), [(Index_IsEquality $predicate)]>,
                            Canonicalization;
def IndexZeroIsDifference : Pat<(Index_CmpOp $predicate, Index_Zero, (Index_SubOp $x, $y)),
                                (Index_CmpOp $predicate, $y, $x), [(Index_IsEquality $predicate)]>,
                            Canonicalization;

#endif // OPGEN_INDEX_RULES
