// The bundled `arith` dialect, with MLIR's names for its constraints and its classes of op.

#ifndef OPGEN_MLIR_ARITH_OPS
#define OPGEN_MLIR_ARITH_OPS

include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Dialect/Arith/IR/ArithOpsInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferIntRangeInterface.td"
include "mlir/Interfaces/VectorInterfaces.td"
include "opgen/dialects/Arith.td"

defvar SelectOp = Arith_SelectOp;

defvar BitcastTypeConstraint = Arith_Bitcastable;
defvar IndexCastTypeConstraint = Arith_IndexCastable;
defvar SameInputOutputTensorDims = Arith_KeepsTensorSizes;
defvar SignlessFixedWidthIntegerLike = Arith_FixedInt;

class BooleanConditionOrMatchingShape<string condition, string result>
    : PredOpTrait<condition # " is signless i1 or has matching shape",
                  Or<[TypeIsPred<condition, I1>, AllShapesMatch<[condition, result]>.predicate]>>;

//--- Ops whose operands and result have one type --------------------------------------------------

class Arith_ArithOp<string mnemonic, list<Trait> traits = []>
    : Arith_Op<mnemonic, traits # [SameOperandsAndResultType]>;

class _Arith_Written<string operands> {
  string assemblyFormat = operands # " attr-dict `:` type($result)";
}

class Arith_UnaryOp<string mnemonic, list<Trait> traits = []>
    : Arith_ArithOp<mnemonic, traits # [Pure]>, _Arith_Written<"$operand">;
class Arith_BinaryOp<string mnemonic, list<Trait> traits = []>
    : Arith_ArithOp<mnemonic, traits>, _Arith_Written<"$lhs `,` $rhs">;

class _Arith_OnPairsOf<TypeConstraint type, dag attribute = (ins), string modifier = "">
    : Arguments<!con((ins type:$lhs, type:$rhs), attribute)>, Results<(outs type:$result)> {
  string assemblyFormat = _Arith_Written<"$lhs `,` $rhs" # modifier>.assemblyFormat;
}

class Arith_IntBinaryOp<string mnemonic, list<Trait> traits = []>
    : Arith_BinaryOp<mnemonic, traits>, _Arith_OnPairsOf<SignlessIntegerOrIndexLike>;
class Arith_TotalIntBinaryOp<string mnemonic, list<Trait> traits = []>
    : Arith_IntBinaryOp<mnemonic, traits # [Pure]>;
class Arith_IntBinaryOpWithExactFlag<string mnemonic, list<Trait> traits = []>
    : Arith_BinaryOp<mnemonic, traits>,
      _Arith_OnPairsOf<SignlessIntegerOrIndexLike, Arith_Exact.attribute, Arith_Exact.format>;
class Arith_IntBinaryOpWithOverflowFlags<string mnemonic, list<Trait> traits = []>
    : Arith_BinaryOp<mnemonic, traits # [Pure]>,
      _Arith_OnPairsOf<SignlessIntegerOrIndexLike, Arith_Overflow.attribute, Arith_Overflow.format>;

class Arith_FloatBinaryOp<string mnemonic, list<Trait> traits = []>
    : Arith_BinaryOp<mnemonic, traits # [Pure]>,
      _Arith_OnPairsOf<FloatLike, Arith_FastMath.attribute, Arith_FastMath.format>;
class Arith_FloatUnaryOp<string mnemonic, list<Trait> traits = []>
    : Arith_UnaryOp<mnemonic, traits>,
      Arguments<!con((ins FloatLike:$operand), Arith_FastMath.attribute)>,
      Results<(outs FloatLike:$result)> {
  let assemblyFormat = _Arith_Written<!strconcat("$operand", Arith_FastMath.format)>.assemblyFormat;
}

//--- Comparisons and casts ------------------------------------------------------------------------

class Arith_CompareOp<string mnemonic, list<Trait> traits = []>
    : Arith_Op<mnemonic, traits # [Pure, SameTypeOperands, Arith_GivesBooleans]> {
  let results = (outs BoolLike:$result);
  let assemblyFormat = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)";
}

class Arith_CastOp<string mnemonic, TypeConstraint From, TypeConstraint To, list<Trait> traits = []>
    : Arith_Op<mnemonic, traits # [Pure, SameOperandsAndResultShape, Arith_KeepsTensorSizes,
                                   DeclareOpInterfaceMethods<CastOpInterface>]>,
      Arguments<(ins From:$in)>, Results<(outs To:$out)> {
  let assemblyFormat = "$in attr-dict `:` type($in) `to` type($out)";
}

class Arith_IToICastOp<string mnemonic, list<Trait> traits = []>
    : Arith_CastOp<mnemonic, Arith_FixedInt, Arith_FixedInt, traits>;
class Arith_IToFCastOp<string mnemonic, list<Trait> traits = []>
    : Arith_CastOp<mnemonic, Arith_FixedInt, FloatLike, traits>;
class Arith_FToICastOp<string mnemonic, list<Trait> traits = []>
    : Arith_CastOp<mnemonic, FloatLike, Arith_FixedInt, traits>;
class Arith_FToFCastOp<string mnemonic, list<Trait> traits = []>
    : Arith_CastOp<mnemonic, FloatLike, FloatLike, traits>;

#endif // OPGEN_MLIR_ARITH_OPS
