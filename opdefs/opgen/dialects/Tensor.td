// The `tensor` dialect.

#ifndef OPGEN_TENSOR_DIALECT
#define OPGEN_TENSOR_DIALECT

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "opgen/Rust.td"
include "opgen/dialects/ShapedOps.td"

def Tensor_Dialect : Dialect, RustInitializer<"crate::dialects::tensor::initialize(cx);"> {
  let name = "tensor";
  let cppNamespace = "::mlir::tensor";
  let summary = "Making tensors, and taking them apart";
  let description = "A tensor is a value. An op that changes one gives a new tensor.";
}

class Tensor_Op<string mnemonic, list<Trait> traits = []> : Op<Tensor_Dialect, mnemonic, traits>;

class Tensor_Function<string mnemonic, list<Trait> traits = []>
    : Tensor_Op<mnemonic, !listconcat([Pure, Shaped_NamesResults], traits)> {
  let hasVerifier = true;
}

class Tensor_ElementIs<string summary, string tensor, string element> : TypesMatchWith<
    summary, tensor, element, "::llvm::cast<::mlir::TensorType>($_self).getElementType()">;

def Tensor_EndsInYield : SingleBlockImplicitTerminator<"tensor::YieldOp">;
defvar Tensor_Signature = " attr-dict `:` functional-type(operands, results)";

//--- Making tensors -------------------------------------------------------------------------------

def Tensor_EmptyOp : Tensor_Op<"empty", [Pure]> {
  let summary = "A tensor that has a shape, and whose elements are unspecified";
  let description = [{
    It takes a value for each `?`.

    ```mlir
    %blank = tensor.empty(%n) : tensor<?x8xf32>
    ```
  }];
  let arguments = (ins Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "`(` $dynamicSizes `)` attr-dict `:` type($result)";
  let hasVerifier = true;
}

def Tensor_SplatOp : Tensor_Function<"splat", [
    Tensor_ElementIs<"operand type matches element type of result", "aggregate", "input">]> {
  let summary = "A tensor whose elements are all one value";
  let arguments = (ins AnyType:$input, Variadic<Index>:$dynamicSizes);
  let results = (outs AnyRankedTensor:$aggregate);
  let assemblyFormat = "$input (`[` $dynamicSizes^ `]`)? attr-dict `:` type($aggregate)";
}

def Tensor_FromElementsOp : Tensor_Function<"from_elements"> {
  let summary = "A tensor of these elements, in row-major order";
  let description = [{
    ```mlir
    %square = tensor.from_elements %a, %b, %c, %d : tensor<2x2xf32>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$elements);
  let results = (outs AnyStaticShapeTensor:$result);
  let hasCustomAssemblyFormat = true;
}

def Tensor_GenerateOp
    : Tensor_Op<"generate", [Shaped_NamesResults, RecursiveMemoryEffects, Tensor_EndsInYield]> {
  let summary = "A tensor whose elements a region makes from their indices, in any order";
  let description = [{
    ```mlir
    %iota = tensor.generate %n {
    ^bb0(%i: index):
      tensor.yield %i : index
    } : tensor<?xindex>
    ```
  }];
  let arguments = (ins Variadic<Index>:$dynamicExtents);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$dynamicExtents $body attr-dict `:` type($result)";
  let hasVerifier = true;
  let hasRegionVerifier = true;
}

def Tensor_PadOp : Tensor_Op<"pad", [
    Shaped_NamesResults, AttrSizedOperandSegments, RecursiveMemoryEffects, RecursivelySpeculatable,
    Tensor_EndsInYield]> {
  let summary = "Adds elements before and after each dimension";
  let description = [{
    The region makes each new element from its indices. With `nofold` the op stays even if it adds
    nothing.

    ```mlir
    %framed = tensor.pad %row low[1] high[%n] {
    ^bb0(%i: index):
      tensor.yield %zero : f32
    } : tensor<4xf32> to tensor<?xf32>
    ```
  }];
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$low, Variadic<Index>:$high,
                       DenseI64ArrayAttr:$static_low, DenseI64ArrayAttr:$static_high,
                       UnitAttr:$nofold);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$source (`nofold` $nofold^)? `low` ``" # Shaped_List<"low">.format
                       # "`high` ``" # Shaped_List<"high">.format
                       # "$region attr-dict `:` type($source) `to` type($result)";
  let hasVerifier = true;
  let hasRegionVerifier = true;
}

def Tensor_YieldOp : Tensor_Op<"yield", [
    Pure, ReturnLike, Terminator, ParentOneOf<["tensor::GenerateOp", "tensor::PadOp"]>]> {
  let summary = "Ends a region with the element that it has made";
  let arguments = (ins AnyType:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def Tensor_ConcatOp : Tensor_Function<"concat"> {
  let summary = "Joins tensors along one dimension";
  let description = [{
    ```mlir
    %wide = tensor.concat dim(1) %a, %b : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>
    ```
  }];
  let arguments = (ins I64Attr:$dim, Variadic<AnyRankedTensor>:$inputs);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = !strconcat("`dim` `(` $dim `)` $inputs", Tensor_Signature);
}

//--- Shapes and types -----------------------------------------------------------------------------

def Tensor_RankOp : Tensor_Op<"rank", [Pure, Shaped_NamesResults]> {
  let summary = "The number of dimensions";
  let arguments = (ins AnyTensor:$tensor);
  let results = (outs Index:$result);
  let assemblyFormat = "$tensor attr-dict `:` type($tensor)";
}

def Tensor_DimOp : Tensor_Op<"dim", Shaped_DimTraits> {
  let summary = "The size of one dimension";
  let arguments = (ins AnyNon0RankedOrUnrankedTensor:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = Shaped_DimFormat;
}

class Tensor_Cast<string mnemonic, string text, Type type, list<Trait> traits = []>
    : Tensor_Op<mnemonic, !listconcat(Shaped_CastTraits, traits)> {
  let summary = text;
  let arguments = (ins type:$source);
  let results = (outs type:$dest);
  let assemblyFormat = Shaped_CastFormat;
}

def Tensor_CastOp
    : Tensor_Cast<"cast", "Forgets or asserts a rank or sizes", AnyTensor, [Shaped_NamesResults]>;
def Tensor_BitcastOp : Tensor_Cast<
    "bitcast", "Reads the bits of each element as another type of the same width",
    TensorOf<[AnySignlessInteger, AnyUnsignedInteger, AnySignedInteger, AnyFloat]>>;

def Tensor_ReshapeOp : Tensor_Function<"reshape"> {
  let summary = "The same elements, in a shape that another tensor gives";
  let arguments = (ins AnyTensor:$source, TensorRankOf<[AnySignlessInteger, Index], [1]>:$shape);
  let results = (outs AnyTensor:$result);
  let assemblyFormat = Shaped_ReshapeFormat;
}

class Tensor_ReassociativeReshapeOp<string mnemonic, list<Trait> traits = []>
    : Tensor_Function<mnemonic, traits> {
  let results = (outs AnyTensor:$result);
}

def Tensor_CollapseShapeOp : Tensor_ReassociativeReshapeOp<"collapse_shape"> {
  let summary = "Makes each group of neighbouring dimensions one";
  let description = [{
    ```mlir
    %flat = tensor.collapse_shape %cube [[0], [1, 2]] : tensor<?x3x4xf32> into tensor<?x12xf32>
    ```
  }];
  let arguments = !con((ins AnyTensor:$src), Shaped_Groups);
  let assemblyFormat = Shaped_CollapseFormat;
}

def Tensor_ExpandShapeOp : Tensor_ReassociativeReshapeOp<"expand_shape"> {
  let summary = "Makes each dimension a group of them";
  let description = [{
    ```mlir
    %pairs = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 2]
        : tensor<?xf32> into tensor<?x2xf32>
    ```
  }];
  let arguments = !con((ins AnyTensor:$src), Shaped_Groups, Shaped_OutputShape);
  let assemblyFormat = Shaped_ExpandFormat;
}

//--- Elements and slices --------------------------------------------------------------------------

def Tensor_ExtractOp : Tensor_Op<"extract", [
    Shaped_NamesResults, NoMemoryEffect, DeclareOpInterfaceMethods<ConditionallySpeculatable>,
    Tensor_ElementIs<"result type matches element type of tensor", "tensor", "result">]> {
  let summary = "One element. An index that is out of bounds is undefined behaviour";
  let arguments = (ins AnyRankedTensor:$tensor, Variadic<Index>:$indices);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
  let hasVerifier = true;
}

def Tensor_InsertOp : Tensor_Function<"insert", [
    TypesMatchWith<"result type matches type of dest", "dest", "result", "$_self">,
    Tensor_ElementIs<"scalar type matches element type of dest", "dest", "scalar">]> {
  let summary = "The tensor with one element replaced";
  let arguments = (ins AnyType:$scalar, AnyRankedTensor:$dest, Variadic<Index>:$indices);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
}

class Tensor_OpWithOffsetSizesAndStrides<string mnemonic, list<Trait> traits = []>
    : Tensor_Function<mnemonic, !listconcat([AttrSizedOperandSegments], traits)>;

def Tensor_ExtractSliceOp : Tensor_OpWithOffsetSizesAndStrides<"extract_slice"> {
  let summary = "A part, given by offsets, sizes and strides";
  let description = [{
    The result may leave out dimensions of size 1.

    ```mlir
    %row = tensor.extract_slice %matrix[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
    ```
  }];
  let arguments = !con((ins AnyRankedTensor:$source), Shaped_Slice);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat =
      !strconcat("$source", Shaped_SliceFormat, "type($source) `to` type($result)");
}

let arguments = !con((ins AnyRankedTensor:$source, AnyRankedTensor:$dest), Shaped_Slice),
    assemblyFormat =
      !strconcat("$source `into` $dest", Shaped_SliceFormat, "type($source) `into` type($dest)") in {
  def Tensor_InsertSliceOp : Tensor_OpWithOffsetSizesAndStrides<"insert_slice", [
      TypesMatchWith<"expected result type to match dest type", "dest", "result", "$_self">]> {
    let summary = "The tensor with the part replaced that `tensor.extract_slice` would give";
    let results = (outs AnyRankedTensor:$result);
  }

  def Tensor_ParallelInsertSliceOp
      : Tensor_Op<"parallel_insert_slice", [AttrSizedOperandSegments]> {
    let summary = "Writes one thread's part of an output, in `scf.forall.in_parallel`";
    let hasVerifier = true;
  }
}

defvar Tensor_Coordinates = RankedTensorOf<[AnySignlessIntegerOrIndex]>;

def Tensor_GatherOp : Tensor_Function<"gather"> {
  let summary = "Collects the slices at many coordinates";
  let description = [{
    The last dimension of `indices` holds a coordinate for each of `gather_dims`. The result has the
    other dimensions of `indices`, and then those of the source, in which each gathered one has size
    1 or all are left out. `unique` promises that no coordinates repeat.

    ```mlir
    %rows = tensor.gather %table[%keys] gather_dims([0])
        : (tensor<100x8xf32>, tensor<5x1xindex>) -> tensor<5x8xf32>
    ```
  }];
  let arguments = (ins AnyRankedTensor:$source, Tensor_Coordinates:$indices,
                       DenseI64ArrayAttr:$gather_dims, UnitAttr:$unique);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = !strconcat(
      "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)?", Tensor_Signature);
}

def Tensor_ScatterOp : Tensor_Function<"scatter"> {
  let summary = "The tensor with the slices replaced that `tensor.gather` would give";
  let arguments = (ins AnyRankedTensor:$source, AnyRankedTensor:$dest, Tensor_Coordinates:$indices,
                       DenseI64ArrayAttr:$scatter_dims, UnitAttr:$unique);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = !strconcat([{
    $source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)?
  }], Tensor_Signature);
}

#endif // OPGEN_TENSOR_DIALECT
