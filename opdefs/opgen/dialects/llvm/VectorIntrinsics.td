// LLVM's intrinsics on vectors and matrices.

#ifndef OPGEN_LLVM_VECTOR_INTRINSICS
#define OPGEN_LLVM_VECTOR_INTRINSICS

include "opgen/dialects/llvm/Base.td"

def LLVM_IntegerVector : LLVM_VectorOf<AnySignlessInteger>;
def LLVM_FloatVector : LLVM_VectorOf<AnyFloat>;
def LLVM_PointerVector : LLVM_VectorOf<LLVM_AnyPointer>;

defvar LLVM_VectorResult = (outs LLVM_AnyVector:$res);

//--- Shapes ---------------------------------------------------------------------------------------

def LLVM_vscale
    : LLVM_Intrinsic<"vscale", "The factor of scalable vectors", [], (ins), LLVM_Result>;

def LLVM_StepVectorOp : LLVM_Intrinsic<"stepvector", "The vector 0, 1, 2, ...", [Pure], (ins),
                                       (outs LLVM_IntegerVector:$res), "attr-dict `:` type($res)">;

def LLVM_GetActiveLaneMaskOp : LLVM_Intrinsic<"get.active.lane.mask",
    "The lanes `i` for which `base + i < n`", [Pure],
    (ins AnySignlessInteger:$base, AnySignlessInteger:$n), LLVM_Result,
    "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)">;

class LLVM_Of<string name> {
  string vector = "::llvm::cast<::mlir::VectorType>($" # name # ".getType())";
}

// `part` is a run of the lanes of `whole`.
class LLVM_Subvector<string part, string whole, string rule> : TraitList<[
    PredOpTrait<"vectors are not bigger than 2^17 bits.", And<!foreach(name, [part, whole], CPred<
        "!" # LLVM_Of<name>.vector # ".getElementType().isIntOrFloat() || "
        # LLVM_Of<name>.vector # ".getNumElements() * "
        # LLVM_Of<name>.vector # ".getElementType().getIntOrFloatBitWidth() <= 131072">)>>,
    PredOpTrait<"it is not " # rule # " fixed-length vectors.", CPred<
        "!" # LLVM_Of<part>.vector # ".isScalable() || " # LLVM_Of<whole>.vector
            # ".isScalable()">>]>;

def LLVM_vector_insert : LLVM_Intrinsic<"vector.insert", "A vector with a run of lanes replaced",
    [Pure, AllTypesMatch<["dstvec", "res"]>,
        LLVM_Subvector<"srcvec", "dstvec", "inserting scalable into">],
    (ins LLVM_AnyVector:$dstvec, LLVM_AnyVector:$srcvec, I64Attr:$pos), LLVM_VectorResult,
    "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)">;

def LLVM_vector_extract : LLVM_Intrinsic<"vector.extract", "A run of the lanes of a vector",
    [Pure, LLVM_Subvector<"res", "srcvec", "extracting scalable from">],
    (ins LLVM_AnyVector:$srcvec, I64Attr:$pos), LLVM_VectorResult,
    "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)">;

class LLVM_Interleaved<string method, string factor = "">
    : CPred<LLVM_Of<"res">.vector # method # " == " # LLVM_Of<"vec1">.vector # method # factor>;

def LLVM_vector_interleave2 : LLVM_Intrinsic<"vector.interleave2", "Lanes of two vectors in turn", [
    Pure, AllTypesMatch<["vec1", "vec2"]>,
    PredOpTrait<"result has twice as many elements as 'vec1'", And<[
        LLVM_Interleaved<".getNumElements()", " * 2">, LLVM_Interleaved<".isScalable()">,
        LLVM_Interleaved<".getElementType()">]>>],
    (ins LLVM_AnyVector:$vec1, LLVM_AnyVector:$vec2), LLVM_Result>;

def LLVM_vector_deinterleave2 : LLVM_Intrinsic<"vector.deinterleave2",
    "The even lanes and the odd ones, as a struct", [Pure], (ins LLVM_AnyVector:$vec), LLVM_Result>;

//--- Reductions -----------------------------------------------------------------------------------

class LLVM_ReduceIntr<string name, list<Trait> traits, dag inputs, string format = "">
    : LLVM_Intrinsic<"vector.reduce." # name, "Combines all lanes with `" # name # "`",
                     !listconcat(traits, [Pure, SameOperandsAndResultElementType]), inputs,
                     LLVM_Result, format>;

foreach name = ["add", "mul", "and", "or", "xor", "smax", "smin", "umax", "umin"] in
  def LLVM_vector_reduce_ # name : LLVM_ReduceIntr<name, [], (ins LLVM_IntegerVector:$in)>;

foreach name = ["fmax", "fmin", "fmaximum", "fminimum"] in
  def LLVM_vector_reduce_ # name : LLVM_ReduceIntr<
      name, [FastmathFlagsInterface], !con((ins LLVM_FloatVector:$in), LLVM_Fastmath), LLVM_AsCall>;

foreach name = ["fadd", "fmul"] in
  def LLVM_vector_reduce_ # name : LLVM_ReduceIntr<
      name, [FastmathFlagsInterface],
      !con((ins AnyFloat:$start_value, LLVM_FloatVector:$input), LLVM_Fastmath)>;

//--- Masked memory --------------------------------------------------------------------------------

def LLVM_MaskedLoadOp : LLVM_Intrinsic<"masked.load", "Loads the lanes of a mask", [],
    (ins LLVM_AnyPointer:$data, LLVM_Mask:$mask, Optional<LLVM_AnyVector>:$pass_thru,
         I32Attr:$alignment, UnitAttr:$nontemporal), LLVM_VectorResult,
         !strconcat("operands", LLVM_Signature)>;

def LLVM_MaskedStoreOp : LLVM_Intrinsic<"masked.store", "Stores the lanes of a mask", [],
    (ins LLVM_AnyVector:$value, LLVM_AnyPointer:$data, LLVM_Mask:$mask, I32Attr:$alignment), (outs),
    "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) "
    "`into` qualified(type($data))">;

let hasVerifier = true in {
  def LLVM_masked_gather
      : LLVM_Intrinsic<"masked.gather", "Loads each lane from its own address", [],
      (ins LLVM_PointerVector:$ptrs, LLVM_Mask:$mask, Variadic<LLVM_AnyVector>:$pass_thru,
           I32Attr:$alignment), LLVM_VectorResult, !strconcat("operands", LLVM_Signature)>;

  def LLVM_masked_scatter
      : LLVM_Intrinsic<"masked.scatter", "Stores each lane at its own address", [],
      (ins LLVM_AnyVector:$value, LLVM_PointerVector:$ptrs, LLVM_Mask:$mask, I32Attr:$alignment),
      (outs),
      "$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)">;
}

def LLVM_masked_expandload : LLVM_Intrinsic<"masked.expandload",
    "Loads neighbouring elements into the lanes of a mask", [],
    !con((ins LLVM_AnyPointer:$ptr, LLVM_Mask:$mask, LLVM_AnyVector:$passthru),
        LLVM_SignatureAttrs),
    LLVM_Result>;

def LLVM_masked_compressstore : LLVM_Intrinsic<"masked.compressstore",
    "Stores the lanes of a mask as neighbouring elements", [],
    !con((ins LLVM_AnyVector:$value, LLVM_AnyPointer:$ptr, LLVM_Mask:$mask), LLVM_SignatureAttrs),
    (outs)>;

//--- Matrices, held column by column in a vector --------------------------------------------------

defvar LLVM_MatrixShape = (ins I32Attr:$rows, I32Attr:$columns);
defvar LLVM_MatrixMemory = !con(
    (ins LLVM_AnyPointer:$data, AnySignlessInteger:$stride, I1Attr:$isVolatile), LLVM_MatrixShape);
defvar LLVM_MatrixAddress = "$data `,` `<` `stride` `=` $stride `>` attr-dict `:` ";
defvar LLVM_MatrixTypes = " qualified(type($data)) `stride` type($stride)";

def LLVM_MatrixColumnMajorLoadOp : LLVM_Intrinsic<"matrix.column.major.load", "Loads a matrix", [],
    LLVM_MatrixMemory, LLVM_VectorResult,
    !strconcat(LLVM_MatrixAddress, "type($res) `from`", LLVM_MatrixTypes)>;

def LLVM_MatrixColumnMajorStoreOp
    : LLVM_Intrinsic<"matrix.column.major.store", "Stores a matrix", [],
    !con((ins LLVM_AnyVector:$matrix), LLVM_MatrixMemory), (outs),
    !strconcat("$matrix `,` ", LLVM_MatrixAddress, "type($matrix) `to`", LLVM_MatrixTypes)>;

def LLVM_MatrixMultiplyOp : LLVM_Intrinsic<"matrix.multiply", "The product of matrices", [],
    (ins LLVM_AnyVector:$lhs, LLVM_AnyVector:$rhs, I32Attr:$lhs_rows, I32Attr:$lhs_columns,
         I32Attr:$rhs_columns), LLVM_VectorResult,
    "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)">;

def LLVM_MatrixTransposeOp : LLVM_Intrinsic<"matrix.transpose", "Swaps rows and columns", [],
    !con((ins LLVM_AnyVector:$matrix), LLVM_MatrixShape), LLVM_VectorResult,
    "$matrix attr-dict `:` type($matrix) `into` type($res)">;

//--- Predication: only the lanes of a mask that are below the length `evl` take part --------------

class LLVM_PredicatedIntr<string name, dag inputs, list<Trait> traits = [Pure],
                          dag outputs = LLVM_Result, string prefix = "vp.">
    : LLVM_Intrinsic<prefix # !tolower(name), "`" # !tolower(name) # "` on the active lanes",
        traits,
                     !con(inputs, (ins LLVM_Mask:$mask, I32:$evl)), outputs>;

class LLVM_PredicatedBinary<string name, Type type, list<Trait> traits = [Pure]>
    : LLVM_PredicatedIntr<name, (ins type:$lhs, type:$rhs), traits>;

foreach name = ["Add", "Sub", "Mul", "AShr", "LShr", "Shl", "Or", "And", "Xor", "SMax", "SMin",
                "UMax", "UMin"] in
  def LLVM_VP # name # Op : LLVM_PredicatedBinary<name, LLVM_IntegerVector>;
foreach name = ["SDiv", "UDiv", "SRem", "URem"] in
  def LLVM_VP # name # Op : LLVM_PredicatedBinary<name, LLVM_IntegerVector, [NoMemoryEffect]>;
foreach name = ["FAdd", "FSub", "FMul", "FDiv", "FRem"] in
  def LLVM_VP # name # Op : LLVM_PredicatedBinary<name, LLVM_FloatVector>;

def LLVM_VPFNegOp : LLVM_PredicatedIntr<"fneg", (ins LLVM_FloatVector:$op)>;

foreach name = ["FMulAdd", "Fma"] in
  def LLVM_VP # name # Op : LLVM_PredicatedIntr<
      name, (ins LLVM_FloatVector:$op1, LLVM_FloatVector:$op2, LLVM_FloatVector:$op3)>;

foreach name = ["Add", "Mul", "And", "Or", "Xor", "SMax", "SMin", "UMax", "UMin"] in
  def LLVM_VPReduce # name # Op : LLVM_PredicatedIntr<
      "reduce." # name, (ins AnySignlessInteger:$start_value, LLVM_IntegerVector:$val)>;
foreach name = ["FAdd", "FMul", "FMax", "FMin"] in
  def LLVM_VPReduce # name # Op
      : LLVM_PredicatedIntr<"reduce." # name, (ins AnyFloat:$start_value, LLVM_FloatVector:$val)>;

foreach name = ["Trunc", "ZExt", "SExt", "UIToFP", "SIToFP", "IntToPtr"] in
  def LLVM_VP # name # Op : LLVM_PredicatedIntr<name, (ins LLVM_IntegerVector:$src)>;
foreach name = ["FPTrunc", "FPExt", "FPToUI", "FPToSI"] in
  def LLVM_VP # name # Op : LLVM_PredicatedIntr<name, (ins LLVM_FloatVector:$src)>;
def LLVM_VPPtrToIntOp : LLVM_PredicatedIntr<"ptrtoint", (ins LLVM_PointerVector:$src)>;

foreach name = ["Select", "Merge"] in
  def LLVM_VP # name # MinOp : LLVM_Intrinsic<"vp." # !tolower(name),
      "`select` below `evl`, and above it " # !if(!eq(name, "Merge"), "`false_val`", "poison"),
      [Pure],
      (ins LLVM_Mask:$cond, LLVM_AnyVector:$true_val, LLVM_AnyVector:$false_val, I32:$evl),
      LLVM_Result>;

defvar LLVM_Strided = (ins LLVM_AnyPointer:$ptr, AnySignlessInteger:$stride);

def LLVM_VPLoadOp : LLVM_PredicatedIntr<"load", (ins LLVM_AnyPointer:$ptr), []>;
def LLVM_VPStoreOp
    : LLVM_PredicatedIntr<"store", (ins LLVM_AnyVector:$val, LLVM_AnyPointer:$ptr), [], (outs)>;
def LLVM_VPStridedLoadOp
    : LLVM_PredicatedIntr<"strided.load", LLVM_Strided, [], LLVM_Result, "experimental.vp.">;
def LLVM_VPStridedStoreOp : LLVM_PredicatedIntr<
    "strided.store", !con((ins LLVM_AnyVector:$val), LLVM_Strided), [], (outs), "experimental.vp.">;

#endif // OPGEN_LLVM_VECTOR_INTRINSICS
