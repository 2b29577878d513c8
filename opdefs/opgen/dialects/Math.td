// The `math` dialect.

#ifndef OPGEN_MATH_DIALECT
#define OPGEN_MATH_DIALECT

include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/dialects/ArithBase.td"

def Math_Dialect : Dialect {
  let name = "math";
  let cppNamespace = "::mlir::math";
  let summary = "The functions of a maths library";
  let description = [{
    The ops work on scalars, and element by element on vectors and tensors. Angles are in radians.

    ```mlir
    %length = math.sqrt %squares fastmath<afn> : vector<4xf32>
    ```
  }];
}

class Math_Op<string mnemonic, list<Trait> traits = []>
    : Op<Math_Dialect, mnemonic, !listconcat(traits, [Pure, ElementwiseMappable])>;

defvar Math_Flags =
    (ins DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath);
defvar Math_FlagsThenColon = " (`fastmath` `` $fastmath^)? attr-dict `:` ";

// A function of floats, all of the result's type.
class Math_FloatOp<string mnemonic, list<Trait> traits, dag operands, string syntax>
    : Math_Op<mnemonic, !listconcat(traits, [SameOperandsAndResultType])> {
  let arguments = !con(operands, Math_Flags);
  let results = (outs FloatLike:$result);
  let assemblyFormat = !strconcat(syntax, Math_FlagsThenColon, "type($result)");
}

class Math_FloatUnaryOp<string mnemonic, list<Trait> traits = []>
    : Math_FloatOp<mnemonic, traits, (ins FloatLike:$operand), "$operand">;
class Math_FloatBinaryOp<string mnemonic, list<Trait> traits = []>
    : Math_FloatOp<mnemonic, traits, (ins FloatLike:$lhs, FloatLike:$rhs), "$lhs `,` $rhs">;
class Math_FloatTernaryOp<string mnemonic, list<Trait> traits = []> : Math_FloatOp<
    mnemonic, traits, (ins FloatLike:$a, FloatLike:$b, FloatLike:$c), "$a `,` $b `,` $c">;

//--- Functions of one float -----------------------------------------------------------------------

// The name of each op's def, which in lower case is its mnemonic, and its summary.
foreach function = [
    ["AbsF", "The magnitude of a float"],
    ["Ceil", "Rounds up to an integer"],
    ["Floor", "Rounds down to an integer"],
    ["Trunc", "Rounds to an integer, towards zero"],
    ["Round", "Rounds to the nearest integer, and a tie away from zero"],
    ["RoundEven", "Rounds to the nearest integer, and a tie to the even one"],
    ["Sqrt", "The square root"],
    ["Rsqrt", "One over the square root"],
    ["Cbrt", "The cube root"],
    ["Exp", "e to the power of the operand"],
    ["Exp2", "2 to the power of the operand"],
    ["ExpM1", "`exp(x) - 1`, which stays precise near zero"],
    ["Log", "The logarithm to base e"],
    ["Log2", "The logarithm to base 2"],
    ["Log10", "The logarithm to base 10"],
    ["Log1p", "`log(1 + x)`, which stays precise near zero"],
    ["Sin", "The sine"],
    ["Cos", "The cosine"],
    ["Tan", "The tangent"],
    ["Asin", "The angle that has this sine"],
    ["Acos", "The angle that has this cosine"],
    ["Atan", "The angle that has this tangent"],
    ["Sinh", "The hyperbolic sine"],
    ["Cosh", "The hyperbolic cosine"],
    ["Tanh", "The hyperbolic tangent"],
    ["Asinh", "The inverse of `math.sinh`"],
    ["Acosh", "The inverse of `math.cosh`"],
    ["Atanh", "The inverse of `math.tanh`"],
    ["Erf", "The error function"],
    ["Erfc", "`1 - erf(x)`, which stays precise for a large `x`"]] in
  def Math_ # function[0] # Op : Math_FloatUnaryOp<!tolower(function[0])> {
    let summary = function[1];
  }

def Math_SincosOp
    : Math_Op<"sincos", [SameOperandsAndResultShape, AllTypesMatch<["operand", "sin", "cos"]>]> {
  let summary = "The sine and the cosine at once";
  let arguments = !con((ins FloatLike:$operand), Math_Flags);
  let results = (outs FloatLike:$sin, FloatLike:$cos);
  let assemblyFormat = !strconcat("$operand", Math_FlagsThenColon, "type($operand)");
}

//--- Functions of several -------------------------------------------------------------------------

let summary = "The angle of the point whose y is `lhs` and whose x is `rhs`" in
def Math_Atan2Op : Math_FloatBinaryOp<"atan2">;
let summary = "The magnitude of `lhs` with the sign of `rhs`" in
def Math_CopySignOp : Math_FloatBinaryOp<"copysign">;
let summary = "A float to the power of a float" in
def Math_PowFOp : Math_FloatBinaryOp<"powf">;
let summary = "`a * b + c`, rounded once" in
def Math_FmaOp : Math_FloatTernaryOp<"fma">;
let summary = "The nearest float between two bounds" in
def Math_ClampFOp : Math_FloatOp<"clampf", [], (ins FloatLike:$value, FloatLike:$min, FloatLike:$max),
                                 "$value `to` ` ` `[` $min `,` $max `]`">;

def Math_FPowIOp
    : Math_Op<"fpowi", [SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>]> {
  let summary = "A float to the power of a signed integer";
  let arguments = !con((ins FloatLike:$lhs, SignlessIntegerOrIndexLike:$rhs), Math_Flags);
  let results = (outs FloatLike:$result);
  let assemblyFormat =
      !strconcat("$lhs `,` $rhs", Math_FlagsThenColon, "type($lhs) `,` type($rhs)");
}

//--- Kinds of float -------------------------------------------------------------------------------

class Math_FloatClassificationOp<string mnemonic, list<Trait> traits = []>
    : Math_Op<mnemonic, !listconcat(traits, [
        TypesMatchWith<"result type has i1 element type and same shape as operands",
                       "operand", "result", "::getI1SameShape($_self)">])> {
  let arguments = !con((ins FloatLike:$operand), Math_Flags);
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand)";
}

foreach kind = [["Finite", "neither infinite nor NaN"], ["Inf", "infinite"], ["NaN", "NaN"],
                ["Normal", "finite, and neither zero nor subnormal"]] in
  def Math_Is # kind[0] # Op : Math_FloatClassificationOp<"is" # !tolower(kind[0])> {
    let summary = "Whether a float is " # kind[1];
  }

//--- Integers -------------------------------------------------------------------------------------

class Math_IntegerUnaryOp<string mnemonic, list<Trait> traits = []>
    : Math_Op<mnemonic, !listconcat(traits, [SameOperandsAndResultType])> {
  let arguments = (ins SignlessIntegerOrIndexLike:$operand);
  let results = (outs SignlessIntegerOrIndexLike:$result);
  let assemblyFormat = "$operand attr-dict `:` type($result)";
}

let summary = "The magnitude of a signed integer. The least gives itself" in
def Math_AbsIOp : Math_IntegerUnaryOp<"absi">;
let summary = "The number of zeros above the highest one" in
def Math_CountLeadingZerosOp : Math_IntegerUnaryOp<"ctlz">;
let summary = "The number of zeros below the lowest one" in
def Math_CountTrailingZerosOp : Math_IntegerUnaryOp<"cttz">;
let summary = "The number of bits that are one" in
def Math_CtPopOp : Math_IntegerUnaryOp<"ctpop">;

class Math_IntegerBinaryOp<string mnemonic, list<Trait> traits = []> : Op<Math_Dialect, mnemonic,
    !listconcat(traits, [SameOperandsAndResultType, NoMemoryEffect, ElementwiseMappable])> {
  let arguments = (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs);
  let results = (outs SignlessIntegerOrIndexLike:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}

def Math_IPowIOp
    : Math_IntegerBinaryOp<"ipowi", [DeclareOpInterfaceMethods<ConditionallySpeculatable>]> {
  let summary = "An integer to the power of a signed integer";
  let description = [{
    The result wraps. A negative power is rounded towards zero, and that of zero divides by zero.
  }];
}

#endif // OPGEN_MATH_DIALECT
