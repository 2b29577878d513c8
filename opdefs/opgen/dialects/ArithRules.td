// The canonicalizations of `arith` that rearrange ops. Those that need no new op are folds, in Rust.
//
// Before a rule is tried, the constant of a commutative op has moved to the right. Each rule here
// is held against an evaluator, on every input at small widths, with no test of its own to write.

#ifndef OPGEN_ARITH_RULES
#define OPGEN_ARITH_RULES

include "opgen/Rules.td"
include "opgen/dialects/Arith.td"

class Arith_Rule<dag source, dag result, list<dag> conditions = []>
    : Pat<source, result, conditions>, Canonicalization;
class Arith_WideRule<dag source, list<dag> results, list<dag> conditions = []>
    : Pattern<source, results, conditions>, Canonicalization;

class Arith_Call<string function> : RustCall<"crate::dialects::arith::simplify::terms::" # function>;
class Arith_Test<string function, string summary>
    : RustConstraint<"crate::dialects::arith::simplify::terms::" # function, summary>;

def Arith_IsZero : Arith_Test<"is_zero", "is zero throughout">;
def Arith_IsOne : Arith_Test<"is_one", "is one throughout">;
def Arith_IsAllOnes : Arith_Test<"is_all_ones", "has every bit set">;
def Arith_SameType : Arith_Test<"have_one_type", "have one type">;
def Arith_Narrower : Arith_Test<"is_narrower", "has fewer bits than the other">;

def Arith_NoFlags : Arith_Call<"no_flags">;
def Arith_CommonFlags : Arith_Call<"common_flags">;
def Arith_Zero : Arith_Call<"zero">;
def Arith_AllOnes : Arith_Call<"all_ones">;

//--- Two constants become one ---------------------------------------------------------------------

// The flags of the new op are those of both old ones, less any under which the constant wraps.
def Arith_Sum : Arith_Call<"sum">;
def Arith_SumFlags : Arith_Call<"sum_flags">;
def Arith_Difference : Arith_Call<"difference">;
def Arith_DifferenceFlags : Arith_Call<"difference_flags">;
def Arith_MinuendFlags : Arith_Call<"minuend_flags">;
def Arith_Product : Arith_Call<"product">;
def Arith_ProductFlags : Arith_Call<"product_flags">;

defvar Arith_A = (ConstantLikeMatcher TypedAttrInterface:$a);
defvar Arith_B = (ConstantLikeMatcher TypedAttrInterface:$b);

defvar Arith_XPlusA = (Arith_AddIOp $x, Arith_A, $inner);
defvar Arith_XMinusA = (Arith_SubIOp $x, Arith_A, $inner);
defvar Arith_AMinusX = (Arith_SubIOp Arith_A, $x, $inner);

defvar Arith_APlusB = (Arith_ConstantOp (Arith_Sum $a, $b));
defvar Arith_AMinusB = (Arith_ConstantOp (Arith_Difference $a, $b));
defvar Arith_BMinusA = (Arith_ConstantOp (Arith_Difference $b, $a));
defvar Arith_AsSum = (Arith_SumFlags $a, $b, $inner, $outer);

def AddToSum : Arith_Rule<(Arith_AddIOp Arith_XPlusA, Arith_B, $outer),
                          (Arith_AddIOp $x, Arith_APlusB, Arith_AsSum)>;
def AddToDifference : Arith_Rule<
    (Arith_AddIOp Arith_XMinusA, Arith_B, $outer),
    (Arith_AddIOp $x, Arith_BMinusA, (Arith_DifferenceFlags $b, $a, $inner, $outer))>;
def AddToMinuend : Arith_Rule<(Arith_AddIOp Arith_AMinusX, Arith_B, $outer),
                              (Arith_SubIOp Arith_APlusB, $x, Arith_AsSum)>;

def SubtractFromSum : Arith_Rule<
    (Arith_SubIOp Arith_XPlusA, Arith_B, $outer),
    (Arith_AddIOp $x, Arith_AMinusB, (Arith_DifferenceFlags $a, $b, $inner, $outer))>;
def SubtractFromDifference : Arith_Rule<(Arith_SubIOp Arith_XMinusA, Arith_B, $outer),
                                        (Arith_SubIOp $x, Arith_APlusB, Arith_AsSum)>;
def SubtractFromMinuend : Arith_Rule<
    (Arith_SubIOp Arith_AMinusX, Arith_B, $outer),
    (Arith_SubIOp Arith_AMinusB, $x, (Arith_MinuendFlags $a, $b, $inner, $outer))>;

def SubtractSum : Arith_Rule<
    (Arith_SubIOp Arith_B, Arith_XPlusA, $outer),
    (Arith_SubIOp Arith_BMinusA, $x, (Arith_MinuendFlags $b, $a, $inner, $outer))>;
def SubtractDifference : Arith_Rule<(Arith_SubIOp Arith_B, Arith_XMinusA, $outer),
                                    (Arith_SubIOp Arith_APlusB, $x, Arith_AsSum)>;
def SubtractMinuend : Arith_Rule<
    (Arith_SubIOp Arith_B, Arith_AMinusX, $outer),
    (Arith_AddIOp $x, Arith_BMinusA, (Arith_DifferenceFlags $b, $a, $inner, $outer))>;

def MultiplyProduct : Arith_Rule<
    (Arith_MulIOp (Arith_MulIOp $x, Arith_A, $inner), Arith_B, $outer),
    (Arith_MulIOp $x, (Arith_ConstantOp (Arith_Product $a, $b)),
                  (Arith_ProductFlags $a, $b, $inner, $outer))>;

//--- Other arithmetic -----------------------------------------------------------------------------

def AddNegated : Arith_Rule<(Arith_AddIOp (either $x, (Arith_MulIOp $y, Arith_A, $_)), $_),
                            (Arith_SubIOp $x, $y, (Arith_NoFlags)), [(Arith_IsAllOnes $a)]>;

def SubtractOwnMinuend : Arith_Rule<
    (Arith_SubIOp (Arith_SubIOp $x, $y, $inner), $x, $outer),
    (Arith_SubIOp (Arith_ConstantOp (Arith_Zero $x)), $y, (Arith_CommonFlags $inner, $outer))>;

// The second result is replaced by any value of its type, since nothing uses it.
def AddWithUnusedCarry : Arith_WideRule<
    (Arith_AddUIExtendedOp:$op $x, $y),
    [(Arith_AddIOp $x, $y, (Arith_NoFlags)), (Arith_ConstantOp (Arith_Zero $op__1))],
    [(HasNoUseOf:$op__1)]>;

class Arith_UnusedHighHalf<Op wide> : Arith_WideRule<
    (wide:$op $x, $y), [(Arith_MulIOp $x, $y, (Arith_NoFlags)), (replaceWithValue $x)],
    [(HasNoUseOf:$op__1)]>;
def SignedProductWithUnusedHighHalf : Arith_UnusedHighHalf<Arith_MulSIExtendedOp>;
def UnsignedProductWithUnusedHighHalf : Arith_UnusedHighHalf<Arith_MulUIExtendedOp>;

// The high half is copies of the sign. In one bit, what looks like 1 is -1.
def Arith_IsWideOne : Arith_Test<"is_wide_one", "is one, in an integer type of several bits">;
def Arith_Slt : Arith_Call<"signed_less">;
def SignedProductByOne : Arith_WideRule<
    (Arith_MulSIExtendedOp $x, Arith_A),
    [(replaceWithValue $x),
     (Arith_ExtSIOp (Arith_CmpIOp (Arith_Slt), $x, (Arith_ConstantOp (Arith_Zero $x))))],
    [(Arith_IsWideOne $a)]>;

class Arith_SignsCancel<Op op> : Arith_Rule<
    (op (Arith_NegFOp $x, $_), (Arith_NegFOp $y, $_), $flags), (op $x, $y, $flags),
    [(Arith_SameType $x, $y)]>;
def MultiplyNegations : Arith_SignsCancel<Arith_MulFOp>;
def DivideNegations : Arith_SignsCancel<Arith_DivFOp>;

//--- Comparisons and selections -------------------------------------------------------------------

def Arith_Inverted : Arith_Call<"inverted">;
def NegateComparison : Arith_Rule<
    (Arith_XOrIOp (Arith_CmpIOp $predicate, $x, $y), Arith_A),
    (Arith_CmpIOp (Arith_Inverted $predicate), $x, $y), [(Arith_IsAllOnes $a)]>;

def SelectAgainIfTrue : Arith_Rule<(Arith_SelectOp $c, (Arith_SelectOp $c, $x, $_), $y),
                                   (Arith_SelectOp $c, $x, $y)>;
def SelectAgainIfFalse : Arith_Rule<(Arith_SelectOp $c, $x, (Arith_SelectOp $c, $_, $y)),
                                    (Arith_SelectOp $c, $x, $y)>;
def SelectOnNegation : Arith_Rule<(Arith_SelectOp (Arith_XOrIOp $c, Arith_A), $x, $y),
                                  (Arith_SelectOp $c, $y, $x), [(Arith_IsAllOnes $a)]>;

defvar Arith_SelectConstants = (Arith_SelectOp:$result $c, Arith_A, Arith_B);
defvar Arith_NotC = (Arith_XOrIOp $c, (Arith_ConstantOp (Arith_AllOnes $c)));
def Arith_Widens : Arith_Test<"is_widening_of", "is an integer that the other can be widened to">;

def SelectFalseOrTrue : Arith_Rule<Arith_SelectConstants, Arith_NotC,
    [(Arith_IsZero $a), (Arith_IsOne $b), (Arith_SameType $c, $result)]>;
def SelectOneOrZero : Arith_Rule<Arith_SelectConstants, (Arith_ExtUIOp $c),
    [(Arith_IsOne $a), (Arith_IsZero $b), (Arith_Widens $result, $c)]>;
def SelectZeroOrOne : Arith_Rule<Arith_SelectConstants, (Arith_ExtUIOp Arith_NotC),
    [(Arith_IsZero $a), (Arith_IsOne $b), (Arith_Widens $result, $c)]>;

//--- Casts ----------------------------------------------------------------------------------------

def Arith_IsEquality : Arith_Test<"is_equality", "is eq or ne">;

multiclass Arith_Widening<Op widen, Op toIndex> {
  def Twice : Arith_Rule<(widen (widen $x)), (widen $x)>;
  def ToIndex : Arith_Rule<(toIndex (widen $x)), (toIndex $x)>;

  foreach op = [Arith_AndIOp, Arith_OrIOp, Arith_XOrIOp] in
  def After # !subst("Arith_", "", !cast<string>(op))
      : Arith_Rule<(op (widen $x), (widen $y)), (widen (op $x, $y)), [(Arith_SameType $x, $y)]>;

  def NotToCompare : Arith_Rule<(Arith_CmpIOp $predicate, (widen $x), (widen $y)),
                                (Arith_CmpIOp $predicate, $x, $y),
                                [(Arith_IsEquality $predicate), (Arith_SameType $x, $y)]>;

  def Less : Arith_Rule<(Arith_TruncIOp:$result (widen $x), $_), (widen $x),
                        [(Arith_Narrower $x, $result)]>;
  def NotToNarrow : Arith_Rule<(Arith_TruncIOp:$result (widen $x), $flags),
                               (Arith_TruncIOp $x, $flags), [(Arith_Narrower $result, $x)]>;
}
defm WidenSigned : Arith_Widening<Arith_ExtSIOp, Arith_IndexCastOp>;
defm WidenUnsigned : Arith_Widening<Arith_ExtUIOp, Arith_IndexCastUIOp>;

def WidenWithClearSign : Arith_Rule<(Arith_ExtSIOp (Arith_ExtUIOp $x)), (Arith_ExtUIOp $x)>;

def NarrowTwice : Arith_Rule<(Arith_TruncIOp (Arith_TruncIOp $x, $inner), $outer),
                             (Arith_TruncIOp $x, (Arith_CommonFlags $inner, $outer))>;

// The copies of the sign are all cut off again.
def Arith_IsWidthLost : Arith_Test<"is_width_lost", "is the number of bits that are cut off">;
def NarrowToHighBits : Arith_Rule<
    (Arith_TruncIOp:$result (Arith_ShRSIOp $x, $amount, $exact), $_),
    (Arith_TruncIOp (Arith_ShRUIOp $x, $amount, $exact), (Arith_NoFlags)),
    [(Arith_IsWidthLost $amount, $result)]>;

def BitcastTwice : Arith_Rule<(Arith_BitcastOp (Arith_BitcastOp $x)), (Arith_BitcastOp $x)>;

// Rounding twice is not rounding once, so the first conversion must be exact.
def Arith_WidensExactly : Arith_Test<"widens_exactly", "loses nothing as the other's type">;
def WidenNotToRound : Arith_Rule<
    (Arith_TruncFOp:$result (Arith_ExtFOp:$wide $x, $_), $rounding, $flags),
    (Arith_TruncFOp $x, $rounding, $flags),
    [(Arith_Narrower $result, $x), (Arith_WidensExactly $x, $wide)]>;

class Arith_ConvertOnce<Op convert, string isExact> : Arith_Rule<
    (Arith_TruncFOp:$result (convert:$wide $x), $_, $_), (convert $x),
    [(Arith_Test<isExact, "loses nothing as the other's type"> $x, $wide),
     (Arith_Test<"rounds_as_usual", "has no rounding mode"> $result)]>;
def ConvertSignedOnce : Arith_ConvertOnce<Arith_SIToFPOp, "signed_converts_exactly">;
def ConvertUnsignedOnce : Arith_ConvertOnce<Arith_UIToFPOp, "unsigned_converts_exactly">;

#endif // OPGEN_ARITH_RULES
