// The canonicalizations of `complex`. Those that need no new op are folds, in Rust.

#ifndef OPGEN_COMPLEX_RULES
#define OPGEN_COMPLEX_RULES

include "opgen/Rules.td"
include "opgen/dialects/Arith.td"
include "opgen/dialects/Complex.td"

class Complex_Rule<dag source, dag result, list<dag> conditions = []>
    : Pat<source, result, conditions>, Canonicalization;

defvar Complex_Negation = (Complex_NegOp (Complex_CreateOp $real, $imaginary), $_);
defvar Complex_NoFlags = ConstantAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">;

def RealPartOfNegation : Complex_Rule<(Complex_ReOp Complex_Negation, $_),
                                      (Arith_NegFOp $real, Complex_NoFlags)>;
def ImaginaryPartOfNegation : Complex_Rule<(Complex_ImOp Complex_Negation, $_),
                                           (Arith_NegFOp $imaginary, Complex_NoFlags)>;

def Complex_SameType : Constraint<CPred<"$0.getType() == $1.getType()">, "have one type">;
def Complex_Bits : AnyTypeOf<[AnySignlessInteger, AnyFloat]>;

def BitcastThereAndBack : Complex_Rule<(Complex_BitcastOp:$result (Complex_BitcastOp $x)),
                                       (replaceWithValue $x), [(Complex_SameType $x, $result)]>;
def BitcastThroughComplex : Complex_Rule<
    (Complex_BitcastOp:$result (Complex_BitcastOp Complex_Bits:$x)), (Arith_BitcastOp $x),
    [(Complex_Bits $result)]>;
def BitcastTwiceToComplex : Complex_Rule<(Complex_BitcastOp:$result (Arith_BitcastOp $x)),
                                         (Complex_BitcastOp $x), [(AnyComplex $result)]>;
def BitcastTwiceFromComplex : Complex_Rule<(Arith_BitcastOp (Complex_BitcastOp AnyComplex:$x)),
                                           (Complex_BitcastOp $x)>;

#endif // OPGEN_COMPLEX_RULES
