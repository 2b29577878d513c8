// Constraints on vectors, tensors and memrefs. A part of mlir/IR/CommonTypeConstraints.td.

#ifndef OPGEN_SHAPED_TYPE_CONSTRAINTS
#define OPGEN_SHAPED_TYPE_CONSTRAINTS

// IsShapedTypePred, IsTensorTypePred and so on.
foreach kind = ["Shaped", "Tensor", "RankedTensor", "UnrankedTensor", "BaseMemRef", "MemRef",
                "UnrankedMemRef"] in
  def "Is" # kind # "TypePred" : _Is<kind # "Type">;
def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;

class _Shaped<string test> : _As<"ShapedType", test>;
class _ShapedOneOf<string measure, list<int> values>
    : Or<!foreach(value, values, _Shaped<measure # " == " # value>)>;

// These take it as checked that the type is shaped.
def HasRankPred : _Shaped<"hasRank()">;
def HasStaticShapePred : _Shaped<"hasStaticShape()">;
class HasAnyRankOfPred<list<int> ranks> : And<[HasRankPred, _ShapedOneOf<"getRank()", ranks>]>;
class HasRankGreaterOrEqualPred<int rank> : And<[HasRankPred, _Shaped<"getRank() >= " # rank>]>;

// The least rank that has dimension `value`. Negative dimensions count from the end.
class NormalizeIndex<int value> {
  int ret = !if(!ge(value, 0), !add(value, 1), !sub(0, value));
}

class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes> : And<[
  _Shaped<"getRank() >= " # NormalizeIndex<n>.ret>,
  _ShapedOneOf<"getDimSize("
               # !if(!ge(n, 0), "", "::llvm::cast<::mlir::ShapedType>($_self).getRank() + ")
               # n # ")", allowedSizes>]>;

class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes>
    : Type<IsNthDimSizeIsOneOfPred<n, allowedSizes>,
           " with dim " # n # " having a size of {" # !interleave(allowedSizes, ", ") # "}",
           "::mlir::ShapedType">;

class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr,
                          string cppType = "::mlir::Type">
    : Type<And<[containerPred, _Of<"::llvm::cast<::mlir::ShapedType>($_self).getElementType()",
                                   _AnyOf<allowedTypes>>]>,
           descr # " of " # _Summaries<allowedTypes, " or ">.result # " values", cppType>;

class _ShapedOf<list<Type> elements, string kind, list<Pred> preds, string noun>
    : ShapedContainerType<elements, And<!listconcat([_Is<kind>], preds)>, noun,
                          "::mlir::" # kind>;

// "1D/2D"
class _Dimensions<list<int> ranks> : StrFunc<!interleave(!foreach(n, ranks, n # "D"), "/")>;

def AnyShaped : _ShapedOf<[AnyType], "ShapedType", [], "shaped">;

class TensorOrMemRef<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsTensorOrMemRefTypePred, "Tensor or MemRef",
                          "::mlir::ShapedType">;

//--- Vectors --------------------------------------------------------------------------------------

class _Vector<string test> : _As<"VectorType", test>;

def IsVectorOfAnyRankTypePred : _Is<"VectorType">;
def IsFixedVectorOfAnyRankTypePred : _Is<"FixedVectorType">;
def IsVectorTypeWithAnyDimScalablePred : _Is<"ScalableVectorType">;

def IsVectorOfNonZeroRankTypePred : And<[IsVectorOfAnyRankTypePred, _Vector<"getRank() > 0">]>;
def IsFixedVectorOfNonZeroRankTypePred
    : And<[IsFixedVectorOfAnyRankTypePred, _Vector<"getRank() > 0">]>;
def IsVectorTypeWithAllDimsScalablePred
    : And<[IsVectorOfNonZeroRankTypePred, _Vector<"allDimsScalable()">]>;
def IsVectorTypeWithOnlyTrailingDimScalablePred : And<[
  IsVectorOfNonZeroRankTypePred,
  _Vector<"getScalableDims().back()">,
  Neg<_Of<"::llvm::cast<::mlir::VectorType>($_self).getScalableDims().drop_back()",
          CPred<"::llvm::is_contained($_self, true)">>>]>;

class _RankIn<Pred vector, list<int> ranks> : And<[vector, _ShapedOneOf<"getRank()", ranks>]>;
class IsVectorOfRankPred<list<int> allowedRanks>
    : _RankIn<IsVectorOfNonZeroRankTypePred, allowedRanks>;
class IsFixedVectorOfRankPred<list<int> allowedRanks>
    : _RankIn<IsFixedVectorOfAnyRankTypePred, allowedRanks>;
class IsScalableVectorOfRankPred<list<int> allowedRanks>
    : _RankIn<IsVectorTypeWithAnyDimScalablePred, allowedRanks>;

// The length of a vector is its number of elements, over all dimensions.
class _LengthIn<Pred vector, list<int> lengths>
    : And<[vector, _ShapedOneOf<"getNumElements()", lengths>]>;
class IsVectorOfLengthPred<list<int> allowedLengths>
    : _LengthIn<IsVectorOfNonZeroRankTypePred, allowedLengths>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths>
    : _LengthIn<IsFixedVectorOfAnyRankTypePred, allowedLengths>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths>
    : _LengthIn<IsVectorTypeWithAnyDimScalablePred, allowedLengths>;
class IsVectorOfMinLengthPred<int minLength>
    : And<[IsVectorOfNonZeroRankTypePred, _Vector<"getNumElements() >= " # minLength>]>;
class IsVectorOfMaxLengthPred<int maxLength>
    : And<[IsVectorOfNonZeroRankTypePred, _Vector<"getNumElements() <= " # maxLength>]>;

class _ShapeIs<list<int> shape>
    : StrFunc<"getShape() == ::llvm::ArrayRef<int64_t>({" # !interleave(shape, ", ") # "})">;
class IsVectorOfShape<list<int> shape> : _Vector<_ShapeIs<shape>.result>;

// By element type.
class _VectorOf<list<Type> elements, Pred vector, string noun>
    : ShapedContainerType<elements, vector, noun, "::mlir::VectorType">;
class VectorOfAnyRankOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorOfAnyRankTypePred, "vector">;
class VectorOfNonZeroRankOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorOfNonZeroRankTypePred, "vector">;
class FixedVectorOfAnyRank<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsFixedVectorOfAnyRankTypePred, "fixed-length vector">;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsFixedVectorOfNonZeroRankTypePred, "fixed-length vector">;
class ScalableVectorOfAnyRank<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorTypeWithAnyDimScalablePred, "scalable vector">;
class VectorWithTrailingDimScalableOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorTypeWithOnlyTrailingDimScalablePred,
                "trailing scalable vector">;

def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;

// By size. Each summary is a phrase that follows another constraint's.
class _VectorSize<Pred size, string measure, list<int> values>
    : Type<size, " of " # measure # " " # !interleave(values, "/"), "::mlir::VectorType">;
class VectorOfRank<list<int> allowedRanks>
    : _VectorSize<IsVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class FixedVectorOfRank<list<int> allowedRanks>
    : _VectorSize<IsFixedVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class ScalableVectorOfRank<list<int> allowedRanks>
    : _VectorSize<IsScalableVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class VectorOfLength<list<int> allowedLengths>
    : _VectorSize<IsVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class FixedVectorOfLength<list<int> allowedLengths>
    : _VectorSize<IsFixedVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class ScalableVectorOfLength<list<int> allowedLengths>
    : _VectorSize<IsScalableVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class VectorOfMinLength<int minLength>
    : _VectorSize<IsVectorOfMinLengthPred<minLength>, "at least length", [minLength]>;
class VectorOfMaxLength<int maxLength>
    : _VectorSize<IsVectorOfMaxLengthPred<maxLength>, "at most length", [maxLength]>;

// By both.
class _VectorAllOf<list<Type> parts>
    : AllOfType<parts, _Summaries<parts, "">.result, "::mlir::VectorType">;
class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _VectorAllOf<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfRank<allowedRanks>]>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _VectorAllOf<[FixedVectorOfAnyRank<allowedTypes>, VectorOfRank<allowedRanks>]>;
class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorAllOf<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfLength<allowedLengths>]>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorAllOf<[FixedVectorOfAnyRank<allowedTypes>, FixedVectorOfLength<allowedLengths>]>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorAllOf<[ScalableVectorOfAnyRank<allowedTypes>,
                    ScalableVectorOfLength<allowedLengths>]>;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
    : _VectorAllOf<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfMinLength<minLength>,
                    VectorOfMaxLength<maxLength>]>;
class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths,
                                           list<Type> allowedTypes>
    : _VectorAllOf<[ScalableVectorOfRank<allowedRanks>, ScalableVectorOfAnyRank<allowedTypes>,
                    ScalableVectorOfLength<allowedLengths>]>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes,
                                                 list<Type> allowedTypes>
    : _VectorAllOf<[VectorWithTrailingDimScalableOf<allowedTypes>,
                    ShapedTypeWithNthDimOfSize<-1, allowedTrailingSizes>]>;

class FixedVectorOfShapeAndType<list<int> shape, Type elType>
    : _VectorOf<[elType], And<[IsFixedVectorOfAnyRankTypePred, IsVectorOfShape<shape>]>,
                "vector<" # !interleave(shape, "x") # "x" # elType # ">">,
      BuildableType<"::mlir::VectorType::get({" # !interleave(shape, ", ") # "}, "
                    # elType.builderCall # ")">;

//--- Tensors --------------------------------------------------------------------------------------

class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : _ShapedOf<allowedTypes, "TensorType", preds, summary>;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [],
                     string summary = "ranked tensor">
    : _ShapedOf<allowedTypes, "RankedTensorType", preds, summary>;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [],
                       string summary = "unranked tensor">
    : _ShapedOf<allowedTypes, "UnrankedTensorType", preds, summary>;

class Non0RankedTensorOf<list<Type> allowedTypes>
    : TensorOf<allowedTypes, [HasRankGreaterOrEqualPred<1>], "non-0-ranked.tensor">;
class StaticShapeTensorOf<list<Type> allowedTypes>
    : RankedTensorOf<allowedTypes, [HasStaticShapePred], "statically shaped tensor">;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks>
    : RankedTensorOf<allowedTypes, [HasAnyRankOfPred<ranks>],
                     _Dimensions<ranks>.result # " tensor">;

class 0DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [0]>;
class 1DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [1]>;
class 2DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [2]>;
class 3DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [3]>;
class 4DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [4]>;

def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor
    : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor], "non-0-ranked or unranked tensor",
                "::mlir::TensorType">;

//--- Memrefs --------------------------------------------------------------------------------------

def HasStridesPred : _As<"MemRefType", "isStrided()">;

class MemRefOf<list<Type> allowedTypes> : _ShapedOf<allowedTypes, "MemRefType", [], "memref">;
class UnrankedMemRefOf<list<Type> allowedTypes>
    : _ShapedOf<allowedTypes, "UnrankedMemRefType", [], "unranked.memref">;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [],
                               string summary = "ranked or unranked memref">
    : _ShapedOf<allowedTypes, "BaseMemRefType", preds, summary>;

class _MemRefWhere<list<Type> elements, Pred pred, string adjective>
    : ConfinedType<MemRefOf<elements>, [pred], adjective # MemRefOf<elements>.summary>;
class Non0RankedMemRefOf<list<Type> allowedTypes>
    : _MemRefWhere<allowedTypes, HasRankGreaterOrEqualPred<1>, "non-0-ranked.">;
class StaticShapeMemRefOf<list<Type> allowedTypes>
    : _MemRefWhere<allowedTypes, HasStaticShapePred, "statically shaped ">;
class StridedMemRefOf<list<Type> allowedTypes>
    : _MemRefWhere<allowedTypes, HasStridesPred, "strided ">;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : _MemRefWhere<allowedTypes, HasAnyRankOfPred<ranks>, _Dimensions<ranks>.result # " ">;
// Despite its name this does not ask for strides, in MLIR either.
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : MemRefRankOf<allowedTypes, ranks>;

def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;

class AnyStridedMemRefOfRank<int rank>
    : AllOfType<[AnyStridedMemRef, MemRefRankOf<[AnyType], [rank]>],
                AnyStridedMemRef.summary # " of rank " # rank>;

// I32Tensor, I32MemRef and so on.
foreach element = [I1, I8, I16, I32, I64, BF16, F16, F32, F64] in {
  def element # "Tensor" : TensorOf<[element]>;
  def element # "MemRef" : MemRefOf<[element]>;
}
def IndexTensor : TensorOf<[Index]>;

#endif // OPGEN_SHAPED_TYPE_CONSTRAINTS
