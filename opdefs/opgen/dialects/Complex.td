// The `complex` dialect.

#ifndef OPGEN_COMPLEX_DIALECT
#define OPGEN_COMPLEX_DIALECT

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/Rust.td"
include "opgen/dialects/ArithBase.td"

def Complex_Dialect : Dialect {
  let name = "complex";
  let cppNamespace = "::mlir::complex";
  let summary = "Arithmetic on complex numbers";
  let description = [{
    ```mlir
    %z = complex.create %x, %y : complex<f32>
    %length = complex.abs %z : complex<f32>
    ```
  }];
  let useDefaultAttributePrinterParser = true;
}

// No op takes these. They are for the options of a lowering of `complex.div`.
def Complex_CRF_improved : I32BitEnumAttrCaseBit<"improved", 0>;
def Complex_CRF_basic : I32BitEnumAttrCaseBit<"basic", 1>;
def Complex_CRF_none : I32BitEnumAttrCaseBit<"none", 2>;
def Complex_ComplexRangeFlags : I32BitEnumAttr<"ComplexRangeFlags", "Complex range flags",
    [Complex_CRF_improved, Complex_CRF_basic, Complex_CRF_none]> {
  let cppNamespace = "::mlir::complex";
}

class Complex_Attr<string attrName, string attrMnemonic, list<Trait> traits = []>
    : AttrDef<Complex_Dialect, attrName, traits> {
  let mnemonic = attrMnemonic;
}

def Complex_NumberAttr : Complex_Attr<"Number", "number", [TypedAttrInterface]> {
  let summary = "A complex number, such as `#complex.number<:f32 1.0, 0.5>`";
  let parameters = (ins APFloatParameter<"">:$real, APFloatParameter<"">:$imag,
                        AttributeSelfTypeParameter<"">:$type);
  let hasCustomAssemblyFormat = true;
  let genVerifyDecl = true;
}

class Complex_Op<string mnemonic, list<Trait> traits = []> : Op<Complex_Dialect, mnemonic, traits>;

defvar Complex_Float = Complex<AnyFloat>;
defvar Complex_Flags =
    (ins DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">:$fastmath);
defvar Complex_FlagsThenColon = " (`fastmath` `` $fastmath^)? attr-dict `:` ";

// The member `part`, which errors call `role`, has the type of the parts of `$complex`.
class Complex_PartIs<string part, string role>
    : TypesMatchWith<"complex element type matches " # role # " type", "complex", part,
                     "::llvm::cast<::mlir::ComplexType>($_self).getElementType()">;

//--- Making a number, and taking it apart ---------------------------------------------------------

def Complex_ConstantOp : Complex_Op<"constant", [
    ConstantLike, Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "A constant, given as an array of its real and imaginary parts";
  let arguments = (ins ArrayAttr:$value);
  let results = (outs AnyComplex:$complex);
  let assemblyFormat = "$value attr-dict `:` type($complex)";
  let hasVerifier = true;
}

def Complex_CreateOp : Complex_Op<"create", [
    Pure, AllTypesMatch<["real", "imaginary"]>, Complex_PartIs<"real", "real operand">,
    Complex_PartIs<"imaginary", "imaginary operand">]> {
  let summary = "The number that has these parts";
  let arguments = (ins AnyFloat:$real, AnyFloat:$imaginary);
  let results = (outs Complex_Float:$complex);
  let assemblyFormat = "$real `,` $imaginary attr-dict `:` type($complex)";
}

def Complex_BitcastOp : Complex_Op<"bitcast", [Pure]> {
  let summary = "Reads the bits of a complex number as an integer or a float, or the reverse";
  let arguments = (ins AnyType:$operand);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand) `to` type($result)";
  let hasVerifier = true;
}

class ComplexUnaryOp<string mnemonic, list<Trait> traits = []>
    : Complex_Op<mnemonic, !listconcat(traits, [Pure, Elementwise])> {
  let arguments = !con((ins Complex_Float:$complex), Complex_Flags);
  let assemblyFormat = !strconcat("$complex", Complex_FlagsThenColon, "type($complex)");
}

class Complex_ToFloat<string mnemonic, string text, string result = "result">
    : ComplexUnaryOp<mnemonic, [Complex_PartIs<result, "result">]> {
  let summary = text;
  let results = !dag(outs, [AnyFloat], [result]);
}

def Complex_ReOp : Complex_ToFloat<"re", "The real part", "real">;
def Complex_ImOp : Complex_ToFloat<"im", "The imaginary part", "imaginary">;
def Complex_AbsOp : Complex_ToFloat<"abs", "The distance from zero">;
def Complex_AngleOp : Complex_ToFloat<"angle", "The angle from the positive real axis, in radians">;

//--- Functions ------------------------------------------------------------------------------------

// The name of each op's def, which in lower case is its mnemonic, and its summary.
foreach function = [
    ["Neg", "Negates both parts"],
    ["Conj", "Negates the imaginary part"],
    ["Sign", "The number over its distance from zero, or zero"],
    ["Sqrt", "The square root whose real part is not negative"],
    ["Rsqrt", "One over the square root"],
    ["Exp", "e to the power of the operand"],
    ["Expm1", "`exp(z) - 1`"],
    ["Log", "The logarithm to base e, whose imaginary part is between -pi and pi"],
    ["Log1p", "`log(1 + z)`"],
    ["Sin", "The sine"],
    ["Cos", "The cosine"],
    ["Tan", "The tangent"],
    ["Tanh", "The hyperbolic tangent"]] in
  def Complex_ # function[0] # Op
      : ComplexUnaryOp<!tolower(function[0]), [SameOperandsAndResultType]> {
    let summary = function[1];
    let results = (outs Complex_Float:$result);
  }

class ComplexArithmeticOp<string mnemonic, list<Trait> traits = []>
    : Complex_Op<mnemonic, !listconcat(traits, [Pure, SameOperandsAndResultType, Elementwise])> {
  let arguments = !con((ins Complex_Float:$lhs, Complex_Float:$rhs), Complex_Flags);
  let results = (outs Complex_Float:$result);
  let assemblyFormat = !strconcat("$lhs `,` $rhs", Complex_FlagsThenColon, "type($result)");
}

foreach function = [
    ["Add", "The sum"], ["Sub", "The difference"], ["Mul", "The product"], ["Div", "The quotient"],
    ["Pow", "`lhs` to the power of `rhs`"], ["Atan2", "`math.atan2`, continued to complex numbers"]] in
  def Complex_ # function[0] # Op : ComplexArithmeticOp<!tolower(function[0])> {
    let summary = function[1];
  }

def Complex_PowiOp : Complex_Op<"powi", [
    Pure, Elementwise, SameOperandsAndResultShape, AllTypesMatch<["lhs", "result"]>]> {
  let summary = "A complex number to the power of a signed integer";
  let arguments = (ins Complex_Float:$lhs, AnySignlessInteger:$rhs,
                       OptionalAttr<Arith_FastMathAttr>:$fastmath);
  let results = (outs Complex_Float:$result);
  let assemblyFormat =
      !strconcat("$lhs `,` $rhs", Complex_FlagsThenColon, "type($result) `,` type($rhs)");
}

class Complex_Comparison<string mnemonic, string text>
    : Complex_Op<mnemonic, [Pure, AllTypesMatch<["lhs", "rhs"]>, Elementwise]> {
  let summary = text;
  let arguments = (ins Complex_Float:$lhs, Complex_Float:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
}

def Complex_EqualOp : Complex_Comparison<"eq", "Whether both parts are equal">;
def Complex_NotEqualOp : Complex_Comparison<"neq", "Whether either part differs, or is NaN">;

#endif // OPGEN_COMPLEX_DIALECT
