// The canonicalizations of `tensor` that compute no type. The others are in Rust.

#ifndef OPGEN_TENSOR_RULES
#define OPGEN_TENSOR_RULES

include "opgen/Rules.td"
include "opgen/dialects/Arith.td"
include "opgen/dialects/Tensor.td"

class Tensor_Rule<dag source, dag result> : Pat<source, result>, Canonicalization;

// The op `$old` skips the one that made its operand, and is then `$new`.
class Tensor_Shortcut<dag source, dag result, list<dag> conditions = []>
    : Pat<source, result, conditions, [(KeepAttributes $old, $new)]>, Canonicalization;

class Tensor_Test<string function, string summary>
    : RustConstraint<"crate::dialects::tensor::simplify::terms::" # function, summary>;

// Ops that contradict each other are undefined behaviour, but one op that did so would be invalid.
def Tensor_ShapesAgree : Tensor_Test<"shapes_agree", "may have one shape">;
def Tensor_CountsAgree : Tensor_Test<"counts_agree", "may have as many elements">;
def Tensor_TellsNoMore : Tensor_Test<"tells_no_more", "has no size that both others lack">;

def CastTensorTwice : Tensor_Shortcut<
    (Tensor_CastOp:$old (Tensor_CastOp:$between $x)), (Tensor_CastOp:$new $x),
    [(Tensor_ShapesAgree $x, $old), (Tensor_TellsNoMore $between, $x, $old)]>;
def BitcastTensorTwice : Tensor_Shortcut<(Tensor_BitcastOp:$old (Tensor_BitcastOp $x)),
                                         (Tensor_BitcastOp:$new $x), [(Tensor_ShapesAgree $x, $old)]>;
def ReshapeTensorTwice : Tensor_Shortcut<
    (Tensor_ReshapeOp:$old (Tensor_ReshapeOp $x, $_), $shape), (Tensor_ReshapeOp:$new $x, $shape),
    [(Tensor_CountsAgree $x, $old)]>;

def ExtractFromCast : Tensor_Shortcut<
    (Tensor_ExtractOp:$old (Tensor_CastOp AnyRankedTensor:$x), $indices),
    (Tensor_ExtractOp:$new $x, $indices)>;
def ExtractFromIndexCast : Tensor_Rule<
    (Tensor_ExtractOp (Arith_IndexCastOp AnyRankedTensor:$x), $indices),
    (Arith_IndexCastOp (Tensor_ExtractOp $x, $indices))>;

def Tensor_NeedBeNoSymbol : Tensor_Test<"need_be_no_symbol", "need be no affine symbol">;

class Tensor_DimOfReshape<Type size, dag result>
    : Pat<(Tensor_DimOp:$dim (Tensor_ReshapeOp:$new $_, TensorOf<[size]>:$shape), $index), result,
          [(Tensor_NeedBeNoSymbol $dim, $new)]>,
      Canonicalization;

defvar Tensor_GivenSize = (Tensor_ExtractOp $shape, (variadic $index));
def DimOfReshapeByIndices : Tensor_DimOfReshape<Index, Tensor_GivenSize>;
def DimOfReshapeByIntegers
    : Tensor_DimOfReshape<AnySignlessInteger, (Arith_IndexCastOp Tensor_GivenSize)>;

#endif // OPGEN_TENSOR_RULES
