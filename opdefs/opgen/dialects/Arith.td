// The `arith` dialect.

#ifndef OPGEN_ARITH_DIALECT
#define OPGEN_ARITH_DIALECT

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/dialects/ArithBase.td"

//--- Modifiers: the attributes that follow an op's operands ---------------------------------------

class Arith_Modifier<dag argument, string syntax> {
  dag attribute = argument;
  string format = " " # syntax # " ";
}

def Arith_Exact : Arith_Modifier<(ins UnitAttr:$isExact), "(`exact` $isExact^)?">;
def Arith_Rounding
    : Arith_Modifier<(ins OptionalAttr<Arith_RoundingModeAttr>:$roundingmode), "($roundingmode^)?">;
def Arith_Overflow : Arith_Modifier<
    (ins DefaultValuedAttr<Arith_IntegerOverflowAttr,
                           "::mlir::arith::IntegerOverflowFlags::none">:$overflowFlags),
    "(`overflow` `` $overflowFlags^)?">;

class Arith_FastMathAs<Attr attr>
    : Arith_Modifier<(ins attr:$fastmath), "(`fastmath` `` $fastmath^)?">;
def Arith_FastMath
    : Arith_FastMathAs<DefaultValuedAttr<Arith_FastMathAttr, "::mlir::arith::FastMathFlags::none">>;
def Arith_OptionalFastMath : Arith_FastMathAs<OptionalAttr<Arith_FastMathAttr>>;

class Arith_Op<string mnemonic, list<Trait> traits = []>
    : Op<Arith_Dialect, mnemonic, !listconcat(traits, [NoMemoryEffect, ElementwiseMappable])>;

// An op that is written as its operands, its modifiers, a colon and `types`.
class Arith_RegularOp<string mnemonic, string text, list<Trait> traits, dag operands,
                      list<Arith_Modifier> modifiers, dag outputs, string types>
    : Arith_Op<mnemonic, traits> {
  let summary = text;
  let arguments = !foldl(operands, modifiers, all, modifier, !con(all, modifier.attribute));
  let results = outputs;
  let assemblyFormat =
      !interleave(!foreach(i, !range(!size(operands)), "$" # !getdagname(operands, i)), " `,` ")
      # !interleave(!foreach(modifier, modifiers, modifier.format), "") # " attr-dict `:` " # types;
}

class Arith_PairOp<string mnemonic, string text, list<Trait> traits, TypeConstraint type,
                   list<Arith_Modifier> modifiers>
    : Arith_RegularOp<mnemonic, text, !listconcat(traits, [SameOperandsAndResultType]),
                      (ins type:$lhs, type:$rhs), modifiers, (outs type:$result), "type($result)">;

//--- Constants and selection ----------------------------------------------------------------------

def Arith_ConstantOp : Op<Arith_Dialect, "constant", [
    ConstantLike, Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>,
    AllTypesMatch<["value", "result"]>]> {
  let summary = "Gives an integer, a float, or a vector or tensor of them";
  let description = [{
    The result has the attribute's type.

    ```mlir
    %half = arith.constant 0.5 : f32
    %mask = arith.constant dense<[true, false]> : vector<2xi1>
    ```
  }];
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict $value";
  let hasVerifier = true;
}

def Arith_SelectOp : Arith_Op<"select", [
    Pure, AllTypesMatch<["true_value", "false_value", "result"]>,
    PredOpTrait<"condition is signless i1 or has matching shape",
                Or<[TypeIsPred<"condition", I1>,
                    AllShapesMatch<["condition", "result"]>.predicate]>>]> {
  let summary = "Chooses between two values";
  let description = [{
    An `i1` chooses one value whole. A vector or tensor of `i1` chooses element by element.

    ```mlir
    %least = arith.select %less, %a, %b : i32
    %blend = arith.select %mask, %u, %v : vector<2xi1>, vector<2xf32>
    ```
  }];
  let arguments = (ins BoolLike:$condition, AnyType:$true_value, AnyType:$false_value);
  let results = (outs AnyType:$result);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

//--- Integer arithmetic ---------------------------------------------------------------------------

class Arith_IntOp<string mnemonic, string text, list<Trait> traits,
                  list<Arith_Modifier> modifiers = []>
    : Arith_PairOp<mnemonic, text, traits, SignlessIntegerOrIndexLike, modifiers>;

let description = "The result wraps, unless a flag in `overflow<...>` makes that poison." in {
  def Arith_AddIOp : Arith_IntOp<"addi", "Adds integers", [Commutative, Pure], [Arith_Overflow]>;
  def Arith_SubIOp : Arith_IntOp<"subi", "Subtracts integers", [Pure], [Arith_Overflow]>;
  def Arith_MulIOp : Arith_IntOp<"muli", "Multiplies integers", [
      Commutative, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>, Pure],
      [Arith_Overflow]>;
}

// Whether it may be speculated depends on the divisor.
defvar Arith_MayTrap = [DeclareOpInterfaceMethods<ConditionallySpeculatable>];

let description = [{
  Division by zero is undefined, as is signed division of the least integer by -1. With `exact`, a
  remainder makes the result poison.
}] in {
  def Arith_DivSIOp
      : Arith_IntOp<"divsi", "Divides signed integers, rounding toward zero", Arith_MayTrap,
                    [Arith_Exact]>;
  def Arith_DivUIOp
      : Arith_IntOp<"divui", "Divides unsigned integers, rounding down", Arith_MayTrap,
                    [Arith_Exact]>;
}

let description = "A divisor of zero is undefined." in {
  def Arith_CeilDivSIOp
      : Arith_IntOp<"ceildivsi", "Divides signed integers, rounding up", Arith_MayTrap>;
  def Arith_CeilDivUIOp
      : Arith_IntOp<"ceildivui", "Divides unsigned integers, rounding up", Arith_MayTrap>;
  def Arith_FloorDivSIOp
      : Arith_IntOp<"floordivsi", "Divides signed integers, rounding down", Arith_MayTrap>;
  def Arith_RemSIOp : Arith_IntOp<"remsi", "Gives the remainder of `arith.divsi`", Arith_MayTrap>;
  def Arith_RemUIOp : Arith_IntOp<"remui", "Gives the remainder of `arith.divui`", Arith_MayTrap>;
}

def Arith_MaxSIOp : Arith_IntOp<"maxsi", "Gives the greater signed integer", [Commutative, Pure]>;
def Arith_MaxUIOp : Arith_IntOp<"maxui", "Gives the greater unsigned integer", [Commutative, Pure]>;
def Arith_MinSIOp : Arith_IntOp<"minsi", "Gives the lesser signed integer", [Commutative, Pure]>;
def Arith_MinUIOp : Arith_IntOp<"minui", "Gives the lesser unsigned integer", [Commutative, Pure]>;

def Arith_AndIOp : Arith_IntOp<"andi", "Gives the bitwise and", [Commutative, Idempotent, Pure]>;
def Arith_OrIOp : Arith_IntOp<"ori", "Gives the bitwise or", [Commutative, Idempotent, Pure]>;
def Arith_XOrIOp : Arith_IntOp<"xori", "Gives the bitwise exclusive or", [Commutative, Pure]>;

def Arith_ShLIOp : Arith_IntOp<"shli", "Shifts left", [Pure], [Arith_Overflow]> {
  let description = "The amount is unsigned. If it is the width or more, the result is poison.";
}

let description = [{
  The amount is unsigned. If it is the width or more, the result is poison. With `exact`, it is
  also poison if a set bit is shifted out.
}] in {
  def Arith_ShRSIOp : Arith_IntOp<"shrsi", "Shifts right, copying the sign", [Pure], [Arith_Exact]>;
  def Arith_ShRUIOp : Arith_IntOp<"shrui", "Shifts right, adding zeros", [Pure], [Arith_Exact]>;
}

class Arith_ExtendedOp<string mnemonic, string text, list<string> sameAsOperands, dag outputs,
                       string types>
    : Arith_RegularOp<mnemonic, text,
                      [Pure, Commutative,
                       AllTypesMatch<!listconcat(["lhs", "rhs"], sameAsOperands)>],
                      (ins SignlessIntegerOrIndexLike:$lhs, SignlessIntegerOrIndexLike:$rhs), [],
                      outputs, types>;

def Arith_AddUIExtendedOp : Arith_ExtendedOp<
    "addui_extended", "Adds unsigned integers, giving the sum and the carry", ["sum"],
    (outs SignlessIntegerOrIndexLike:$sum, BoolLike:$overflow), "type($sum) `,` type($overflow)">;

class Arith_WideMulOp<string mnemonic, string sign> : Arith_ExtendedOp<
    mnemonic, "Multiplies " # sign # " integers, giving both halves of the product",
    ["low", "high"], (outs SignlessIntegerOrIndexLike:$low, SignlessIntegerOrIndexLike:$high),
    "type($lhs)">;
def Arith_MulSIExtendedOp : Arith_WideMulOp<"mulsi_extended", "signed">;
def Arith_MulUIExtendedOp : Arith_WideMulOp<"mului_extended", "unsigned">;

//--- Floating-point arithmetic --------------------------------------------------------------------

class Arith_FloatOp<string mnemonic, string text, list<Trait> traits = []>
    : Arith_PairOp<mnemonic, text, !listconcat([Pure], traits), FloatLike, [Arith_FastMath]>;

def Arith_NegFOp : Arith_RegularOp<
    "negf", "Negates a float", [Pure, SameOperandsAndResultType], (ins FloatLike:$operand),
    [Arith_FastMath], (outs FloatLike:$result), "type($result)">;

def Arith_AddFOp : Arith_FloatOp<"addf", "Adds floats", [Commutative]>;
def Arith_SubFOp : Arith_FloatOp<"subf", "Subtracts floats">;
def Arith_MulFOp : Arith_FloatOp<"mulf", "Multiplies floats", [Commutative]>;
def Arith_DivFOp : Arith_FloatOp<"divf", "Divides floats">;
def Arith_RemFOp : Arith_FloatOp<"remf", "Gives the remainder, with the sign of the dividend">;

let description = "If either is NaN, so is the result. -0.0 is less than 0.0." in {
  def Arith_MaximumFOp : Arith_FloatOp<"maximumf", "Gives the greater float", [Commutative]>;
  def Arith_MinimumFOp : Arith_FloatOp<"minimumf", "Gives the lesser float", [Commutative]>;
}

let description = "If one is NaN, the result is the other. Of -0.0 and 0.0 it may be either." in {
  def Arith_MaxNumFOp : Arith_FloatOp<"maxnumf", "Gives the greater number", [Commutative]>;
  def Arith_MinNumFOp : Arith_FloatOp<"minnumf", "Gives the lesser number", [Commutative]>;
}

//--- Comparisons ----------------------------------------------------------------------------------

def Arith_GivesBooleans : TypesMatchWith<
    "result type has i1 element type and same shape as operands", "lhs", "result", [{
      (::llvm::isa<::mlir::ShapedType>($_self)
           ? ::mlir::Type(::llvm::cast<::mlir::ShapedType>($_self).cloneWith(
                 std::nullopt, ::mlir::IntegerType::get($_self.getContext(), 1)))
           : ::mlir::Type(::mlir::IntegerType::get($_self.getContext(), 1)))
    }]>;

class Arith_OrderingOp<string mnemonic, string text, Attr kind, TypeConstraint type,
                       list<Arith_Modifier> modifiers = []>
    : Arith_RegularOp<mnemonic, text, [Pure, SameTypeOperands, Arith_GivesBooleans],
                      (ins kind:$predicate, type:$lhs, type:$rhs), modifiers,
                      (outs BoolLike:$result), "type($lhs)">;

def Arith_CmpIOp : Arith_OrderingOp<"cmpi", "Compares integers", Arith_CmpIPredicateAttr,
                                    SignlessIntegerOrIndexLike> {
  let description = [{
    Predicates that start with `s` read the operands as signed, and those with `u` as unsigned.

    ```mlir
    %less = arith.cmpi slt, %a, %b : i32
    ```
  }];
}

def Arith_CmpFOp : Arith_OrderingOp<"cmpf", "Compares floats", Arith_CmpFPredicateAttr, FloatLike,
                                    [Arith_FastMath]> {
  let description = [{
    If an operand is NaN, predicates that start with `o` are false and those with `u` are true.

    ```mlir
    %is_nan = arith.cmpf uno, %x, %x : f64
    ```
  }];
}

//--- Casts ----------------------------------------------------------------------------------------

// Unlike `SameOperandsAndResultShape`, this tells a dynamic size from a static one.
def Arith_KeepsTensorSizes : PredOpTrait<
    "input and output have the same tensor dimensions", AllMatchSameOperatorPred<["in", "out"], [{
      ::llvm::isa<::mlir::TensorType>($_self.getType())
          ? ::llvm::cast<::mlir::TensorType>($_self.getType()).getShape()
          : ::llvm::ArrayRef<int64_t>{}
    }]>>;

class Arith_OneOf<list<TypeConstraint> types, string summary>
    : TypeConstraint<Or<!foreach(type, types, type.predicate)>, summary>;

def Arith_FixedInt : Arith_OneOf<
    [AnySignlessInteger, VectorOfAnyRankOf<[AnySignlessInteger]>, TensorOf<[AnySignlessInteger]>],
    "signless-fixed-width-integer-like">;
def Arith_IndexCastable : Arith_OneOf<
    [SignlessIntegerOrIndexLike, MemRefOf<[AnySignlessInteger, Index]>],
    "signless-integer-like or memref of signless-integer">;
def Arith_Bitcastable : Arith_OneOf<
    [SignlessIntegerOrFloatLike, MemRefOf<[AnySignlessInteger, AnyFloat]>],
    "signless-integer-or-float-like or memref of signless-integer or float">;

class Arith_ConvOp<string mnemonic, string text, TypeConstraint from, TypeConstraint to = from,
                   list<Arith_Modifier> modifiers = []>
    : Arith_RegularOp<mnemonic, text,
                      [Pure, SameOperandsAndResultShape, Arith_KeepsTensorSizes,
                       DeclareOpInterfaceMethods<CastOpInterface>],
                      (ins from:$in), modifiers, (outs to:$out), "type($in) `to` type($out)">;

class Arith_ScalingCastOp<string mnemonic, string text, list<Arith_Modifier> modifiers>
    : Arith_RegularOp<mnemonic, text,
                      [Pure, Arith_KeepsTensorSizes, DeclareOpInterfaceMethods<CastOpInterface>],
                      (ins FloatLike:$in, FloatLike:$scale), modifiers, (outs FloatLike:$out),
                      "type($in) `,` type($scale) `to` type($out)"> {
  let description = [{
    For the microscaling (MX) formats, in which a block of narrow floats shares a power of two.
    `scale` has that factor for each element, and only its exponent counts.
  }];
}

// These check that the width changes the way that the name says.
def Arith_ExtSIOp : Arith_ConvOp<"extsi", "Widens an integer, copying the sign", Arith_FixedInt>;
def Arith_ExtUIOp : Arith_ConvOp<"extui", "Widens an integer, adding zeros", Arith_FixedInt>;
def Arith_TruncIOp : Arith_ConvOp<"trunci", "Narrows an integer, keeping the low bits",
                                  Arith_FixedInt, Arith_FixedInt, [Arith_Overflow]>;
def Arith_ExtFOp
    : Arith_ConvOp<"extf", "Widens a float", FloatLike, FloatLike, [Arith_OptionalFastMath]>;
def Arith_TruncFOp : Arith_ConvOp<"truncf", "Rounds a float to a narrower type", FloatLike,
                                  FloatLike, [Arith_Rounding, Arith_OptionalFastMath]>;
def Arith_ScalingExtFOp : Arith_ScalingCastOp<
    "scaling_extf", "Widens a float and multiplies it by a scale", [Arith_OptionalFastMath]>;
def Arith_ScalingTruncFOp : Arith_ScalingCastOp<
    "scaling_truncf", "Divides a float by a scale and narrows it",
    [Arith_Rounding, Arith_OptionalFastMath]>;

def Arith_SIToFPOp
    : Arith_ConvOp<"sitofp", "Converts a signed integer to a float", Arith_FixedInt, FloatLike>;
def Arith_UIToFPOp
    : Arith_ConvOp<"uitofp", "Converts an unsigned integer to a float", Arith_FixedInt, FloatLike>;

let description = "Rounds toward zero." in {
  def Arith_FPToSIOp : Arith_ConvOp<
      "fptosi", "Converts a float to a signed integer", FloatLike, Arith_FixedInt>;
  def Arith_FPToUIOp : Arith_ConvOp<
      "fptoui", "Converts a float to an unsigned integer", FloatLike, Arith_FixedInt>;
}

let description = "One side is `index`. If the result is narrower, it keeps the low bits." in {
  def Arith_IndexCastOp : Arith_ConvOp<
      "index_cast", "Converts between an index and a signed integer", Arith_IndexCastable>;
  def Arith_IndexCastUIOp : Arith_ConvOp<
      "index_castui", "Converts between an index and an unsigned integer", Arith_IndexCastable>;
}

def Arith_BitcastOp
    : Arith_ConvOp<"bitcast", "Reads the bits as another type of that width", Arith_Bitcastable>;

#endif // OPGEN_ARITH_DIALECT
