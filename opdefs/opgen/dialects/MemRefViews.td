// The ops of `memref` that describe memory, or give another view of it, and never touch it.

#ifndef OPGEN_MEMREF_VIEWS
#define OPGEN_MEMREF_VIEWS

include "opgen/dialects/MemRefBase.td"
include "opgen/dialects/ShapedOps.td"

class MemRef_View<string mnemonic, list<Trait> traits = []>
    : MemRef_Op<mnemonic, !listconcat([Pure, Shaped_NamesResults], traits)>;

//--- Questions ------------------------------------------------------------------------------------

def MemRef_RankOp : MemRef_Op<"rank", [Pure]> {
  let summary = "The number of dimensions";
  let arguments = (ins AnyRankedOrUnrankedMemRef:$memref);
  let results = (outs Index:$result);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
}

def MemRef_DimOp : MemRef_Op<"dim", Shaped_DimTraits> {
  let summary = "The size of one dimension";
  let arguments = (ins AnyNon0RankedOrUnrankedMemRef:$source, Index:$index);
  let results = (outs Index:$result);
  let assemblyFormat = Shaped_DimFormat;
}

let assemblyFormat = "$source `:` type($source) `->` type(results) attr-dict" in {
  def MemRef_ExtractStridedMetadataOp
      : MemRef_View<"extract_strided_metadata", [SameVariadicResultSize, InferTypeOpAdaptor]> {
    let summary = "Takes a memref apart, as `memref.reinterpret_cast` puts it together";
    let description = [{
      ```mlir
      %base, %offset, %size, %stride = memref.extract_strided_metadata %row
          : memref<?xf32> -> memref<f32>, index, index, index
      ```
    }];
    let arguments = (ins AnyStridedMemRef:$source);
    let results = (outs AnyStridedMemRefOfRank<0>:$base_buffer, Index:$offset,
                        Variadic<Index>:$sizes, Variadic<Index>:$strides);
  }

  def MemRef_ExtractAlignedPointerAsIndexOp : MemRef_View<"extract_aligned_pointer_as_index"> {
    let summary = "The address that the memref's offset counts from";
    let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
    let results = (outs Index:$aligned_pointer);
  }
}

//--- Promises -------------------------------------------------------------------------------------

def MemRef_AssumeAlignmentOp : MemRef_View<"assume_alignment", [SameOperandsAndResultType]> {
  let summary = "The same memref, promised to start at a multiple of so many bytes";
  let arguments = (ins AnyMemRef:$memref, ConfinedAttr<I32Attr, [IntPositive]>:$alignment);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = "$memref `,` $alignment attr-dict `:` type($memref)";
  let hasVerifier = true;
}

def MemRef_DistinctObjectsOp
    : MemRef_Op<"distinct_objects", [Pure, DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let summary = "The same memrefs, promised not to overlap";
  let arguments = (ins Variadic<AnyMemRef>:$operands);
  let results = (outs Variadic<AnyMemRef>:$results);
  let assemblyFormat = "$operands attr-dict `:` type($operands)";
  let hasVerifier = true;
}

//--- The same elements under another type ---------------------------------------------------------

class MemRef_Cast<string mnemonic, list<Trait> traits = []>
    : MemRef_Op<mnemonic, !listconcat(Shaped_CastTraits, [Shaped_NamesResults], traits)> {
  let arguments = (ins AnyRankedOrUnrankedMemRef:$source);
  let results = (outs AnyRankedOrUnrankedMemRef:$dest);
  let assemblyFormat = Shaped_CastFormat;
}

def MemRef_CastOp : MemRef_Cast<"cast"> {
  let summary = "Forgets or asserts a rank, sizes, strides or an offset";
  let description = [{
    ```mlir
    %any = memref.cast %four : memref<4xf32> to memref<?xf32>
    ```
  }];
}

def MemRef_MemorySpaceCastOp : MemRef_Cast<"memory_space_cast", [
    SameOperandsAndResultElementType, SameOperandsAndResultShape]> {
  let summary = "Reaches the same memory through another memory space";
}

def MemRef_TransposeOp : MemRef_View<"transpose"> {
  let summary = "A view with the dimensions in another order";
  let description = [{
    ```mlir
    %columns = memref.transpose %rows (i, j) -> (j, i)
        : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
    ```
  }];
  let arguments = (ins AnyStridedMemRef:$in, AffineMapAttr:$permutation);
  let results = (outs AnyStridedMemRef:$result);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

//--- Other shapes, and parts ----------------------------------------------------------------------

class MemRef_ReassociativeReshapeOp<string mnemonic, list<Trait> traits = []>
    : MemRef_View<mnemonic, traits> {
  let results = (outs AnyStridedMemRef:$result);
}

class MemRef_OpWithOffsetSizesAndStrides<string mnemonic, list<Trait> traits = []>
    : MemRef_View<mnemonic, !listconcat([AttrSizedOperandSegments], traits)>;

let hasVerifier = true in {
  def MemRef_CollapseShapeOp : MemRef_ReassociativeReshapeOp<"collapse_shape"> {
    let summary = "A view in which each group of neighbouring dimensions is one";
    let description = [{
      The dimensions of a group are contiguous in memory.

      ```mlir
      %flat = memref.collapse_shape %cube [[0], [1, 2]] : memref<?x3x4xf32> into memref<?x12xf32>
      ```
    }];
    let arguments = !con((ins AnyStridedMemRef:$src), Shaped_Groups);
    let assemblyFormat = Shaped_CollapseFormat;
  }

  def MemRef_ExpandShapeOp : MemRef_ReassociativeReshapeOp<"expand_shape"> {
    let summary = "A view in which each dimension is a group of them";
    let description = [{
      ```mlir
      %pairs = memref.expand_shape %flat [[0, 1]] output_shape [%n, 2]
          : memref<?xf32> into memref<?x2xf32>
      ```
    }];
    let arguments = !con((ins AnyStridedMemRef:$src), Shaped_Groups, Shaped_OutputShape);
    let assemblyFormat = Shaped_ExpandFormat;
  }

  def MemRef_ReshapeOp : MemRef_Op<"reshape", [AlwaysSpeculatable, Shaped_NamesResults]> {
    let summary = "A view of contiguous elements, in a shape that is read from memory";
    let arguments = (ins AnyRankedOrUnrankedMemRef:$source,
        Arg<MemRefRankOf<[AnySignlessInteger, Index], [1]>, "", [MemRead]>:$shape);
    let results = (outs AnyRankedOrUnrankedMemRef:$result);
    let assemblyFormat = Shaped_ReshapeFormat;
  }

  def MemRef_SubViewOp : MemRef_OpWithOffsetSizesAndStrides<"subview"> {
    let summary = "A view of a part, given by offsets, sizes and strides";
    let description = [{
      All three count the source's elements. The result may leave out dimensions of size 1.

      ```mlir
      %row = memref.subview %matrix[%i, 0] [1, 8] [1, 1]
          : memref<4x8xf32> to memref<8xf32, strided<[1], offset: ?>>
      ```
    }];
    let arguments = !con((ins AnyMemRef:$source), Shaped_Slice);
    let results = (outs AnyMemRef:$result);
    let assemblyFormat =
      !strconcat("$source", Shaped_SliceFormat, "type($source) `to` type($result)");
  }

  def MemRef_ReinterpretCastOp : MemRef_OpWithOffsetSizesAndStrides<"reinterpret_cast"> {
    let summary = "A view of the source's buffer with a new offset, sizes and strides";
    let description = [{
      Unlike those of `memref.subview`, they replace the source's own.

      ```mlir
      %matrix = memref.reinterpret_cast %buffer to offset: [0], sizes: [%n, 8], strides: [8, 1]
          : memref<?xf32> to memref<?x8xf32>
      ```
    }];
    let arguments = !con((ins AnyRankedOrUnrankedMemRef:$source), Shaped_Slice);
    let results = (outs AnyStridedMemRef:$result);
    let assemblyFormat = "$source `to` `offset` `` `:`" # Shaped_List<"offsets">.format
                         # "`` `,` `sizes` `` `:`" # Shaped_List<"sizes">.format
                         # "`` `,` `strides` `` `:`" # Shaped_List<"strides">.format
                         # "attr-dict `:` type($source) `to` type($result)";
  }

  def MemRef_ViewOp : MemRef_View<"view"> {
    let summary = "A view of bytes as contiguous elements of any type";
    let description = [{
      It takes the first byte, and a value for each `?` of the result.

      ```mlir
      %floats = memref.view %pool[%start][%n] : memref<4096xi8> to memref<?x4xf32>
      ```
    }];
    let arguments = (ins MemRefRankOf<[I8], [1]>:$source, Index:$byte_shift, Variadic<Index>:$sizes);
    let results = (outs AnyMemRef:$result);
    let assemblyFormat = [{
      $source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type(results)
    }];
  }
}

#endif // OPGEN_MEMREF_VIEWS
