// The `affine` dialect.

#ifndef OPGEN_AFFINE_DIALECT
#define OPGEN_AFFINE_DIALECT

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/dialects/ArithBase.td"
include "opgen/dialects/MemRefBase.td"

def Affine_Dialect : Dialect {
  let name = "affine";
  let cppNamespace = "::mlir::affine";
  let summary = "Loops, conditions and subscripts that are affine functions of their indices";
  let description = [{
    A map or a set is applied to dimensions and symbols. A symbol is an `index` that stays the same
    throughout the closest op that has `AffineScope`, such as a function. A dimension may also be the
    counter of an affine loop, or an affine function of dimensions.

    Dividing by a number that is not positive is undefined behaviour.
  }];
}

class Affine_Op<string mnemonic, list<Trait> traits = []> : Op<Affine_Dialect, mnemonic, traits> {
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

// The op may be run early only if none of its divisions can fail.
def Affine_MayDivide : DeclareOpInterfaceMethods<ConditionallySpeculatable>;
def ImplicitAffineTerminator : SingleBlockImplicitTerminator<"affine::AffineYieldOp">;

//--- Computing indices ----------------------------------------------------------------------------

def AffineApplyOp : Affine_Op<"apply", [NoMemoryEffect, Affine_MayDivide]> {
  let summary = "The one result of a map";
  let description = [{
    ```mlir
    %at = affine.apply affine_map<(i)[n] -> (i * 4 + n)>(%i)[%n]
    ```
  }];
  let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$mapOperands);
  let results = (outs Index:$result);
}

class AffineMinMaxOpBase<string mnemonic, list<Trait> traits = []>
    : Affine_Op<mnemonic, !listconcat([NoMemoryEffect, Affine_MayDivide], traits)> {
  let arguments = (ins AffineMapAttr:$map, Variadic<Index>:$operands);
  let results = (outs Index:$result);
}

let summary = "The least of a map's results" in
def AffineMinOp : AffineMinMaxOpBase<"min">;
let summary = "The greatest of a map's results" in
def AffineMaxOp : AffineMinMaxOpBase<"max">;

defvar Affine_Basis = (ins Variadic<Index>:$dynamic_basis, DenseI64ArrayAttr:$static_basis);
defvar Affine_BasisFormat = [{
  custom<DynamicIndexList>($dynamic_basis, $static_basis, "{}", "::mlir::AsmParser::Delimiter::Paren")
  attr-dict `:`
}];

let hasCustomAssemblyFormat = false in {
  def AffineLinearizeIndexOp : Affine_Op<"linearize_index", [Pure, AttrSizedOperandSegments]> {
    let summary = "The row-major position of an element, given its indices and the sizes";
    let description = [{
      The outermost size does not change the result, and may be left out. `disjoint` promises that
      each index is less than its size, and none is negative.

      ```mlir
      %at = affine.linearize_index disjoint [%i, %j] by (4, %n) : index
      ```
    }];
    let arguments =
        !con((ins Variadic<Index>:$multi_index), Affine_Basis, (ins UnitProp:$disjoint));
    let results = (outs Index:$linear_index);
    let assemblyFormat = !strconcat(
      "(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by`", Affine_BasisFormat, "type($linear_index)");
  }

  def AffineDelinearizeIndexOp
      : Affine_Op<"delinearize_index", [NoMemoryEffect, Affine_MayDivide]> {
    let summary = "The indices of an element, given its row-major position and the sizes";
    let description = [{
      The outermost size may be left out. If it is given, it promises that the first result is less.

      ```mlir
      %i, %j = affine.delinearize_index %at into (4, %n) : index, index
      ```
    }];
    let arguments = !con((ins Index:$linear_index), Affine_Basis);
    let results = (outs Variadic<Index>:$multi_index);
    let assemblyFormat = !strconcat("$linear_index `into`", Affine_BasisFormat, "type($multi_index)");
  }
}

//--- Control flow ---------------------------------------------------------------------------------

def AffineForOp : Affine_Op<"for", [
    AttrSizedOperandSegments, AutomaticAllocationScope, ImplicitAffineTerminator, Affine_MayDivide,
    RecursiveMemoryEffects, DeclareOpInterfaceMethods<LoopLikeOpInterface>,
    DeclareOpInterfaceMethods<RegionBranchOpInterface>]> {
  let summary = "Counts from the greatest of some lower bounds up to the least of some upper ones";
  let description = [{
    The upper bound is excluded, and the step is a positive number. The body takes the counter and
    the values carried from the previous iteration, which start as `inits` and end as the results.

    ```mlir
    %total = affine.for %i = 0 to %n step 2 iter_args(%sum = %zero) -> (f32) {
      %x = affine.load %row[%i] : memref<?xf32>
      %next = arith.addf %sum, %x : f32
      affine.yield %next : f32
    }
    ```
  }];
  let arguments = (ins Variadic<Index>:$lowerBoundOperands, Variadic<Index>:$upperBoundOperands,
                       Variadic<AnyType>:$inits, AffineMapAttr:$lowerBoundMap,
                       AffineMapAttr:$upperBoundMap, IndexAttr:$step);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasVerifier = false;
  let hasRegionVerifier = true;
}

def AffineParallelOp : Affine_Op<"parallel", [
    AutomaticAllocationScope, ImplicitAffineTerminator, Affine_MayDivide, RecursiveMemoryEffects,
    DeclareOpInterfaceMethods<LoopLikeOpInterface>]> {
  let summary = "Runs its body at each point of a grid, in any order or at once";
  let description = [{
    One map holds all lower bounds and one all upper bounds, and the groups say how many results
    each dimension takes. Each result of the op reduces what the iterations yield.

    ```mlir
    %total = affine.parallel (%i, %j) = (0, 0) to (4, min(8, symbol(%n))) reduce ("addf") -> (f32) {
      %x = affine.load %matrix[%i, %j] : memref<4x8xf32>
      affine.yield %x : f32
    }
    ```
  }];
  let arguments = (ins TypedArrayAttrBase<AtomicRMWKindAttr, "Reduction ops">:$reductions,
                       AffineMapAttr:$lowerBoundsMap, I32ElementsAttr:$lowerBoundsGroups,
                       AffineMapAttr:$upperBoundsMap, I32ElementsAttr:$upperBoundsGroups,
                       I64SmallVectorArrayAttr:$steps, Variadic<Index>:$mapOperands);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);
}

def AffineIfOp : Affine_Op<"if", [
    ImplicitAffineTerminator, Affine_MayDivide, RecursiveMemoryEffects, NoRegionArguments,
    DeclareOpInterfaceMethods<RegionBranchOpInterface>]> {
  let summary = "Runs one of two regions, by whether a point is in a set";
  let description = [{
    With no results, `else` may be left out.

    ```mlir
    affine.if affine_set<(i)[n] : (i >= 1, i <= n - 2)>(%i)[%n] {
      affine.store %x, %row[%i] : memref<?xf32>
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$operands, IntegerSetAttr:$condition);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$thenRegion, AnyRegion:$elseRegion);
}

def AffineYieldOp : Affine_Op<"yield", [Pure, Terminator, ReturnLike]> {
  let summary = "Ends a region, and passes values on. A yield of nothing need not be written";
  let arguments = (ins Variadic<AnyType>:$operands);
  let assemblyFormat = "attr-dict ($operands^ `:` type($operands))?";
  let hasCustomAssemblyFormat = false;
}

//--- Memory ---------------------------------------------------------------------------------------

class Affine_Place<MemoryEffect effect> {
  dag arguments =
      (ins Arg<AnyMemRef, "", [effect]>:$memref, Variadic<Index>:$indices, AffineMapAttr:$map);
}

class AffineLoadOpBase<string mnemonic, list<Trait> traits = []> : Affine_Op<mnemonic, traits> {
  let arguments = Affine_Place<MemRead>.arguments;
}

class AffineStoreOpBase<string mnemonic, list<Trait> traits = []> : Affine_Op<mnemonic, traits>;

def AffineLoadOp : AffineLoadOpBase<"load"> {
  let summary = "Reads one element";
  let description = [{
    ```mlir
    %x = affine.load %matrix[%i + 1, symbol(%n) - %j] : memref<4x?xf32>
    ```
  }];
  let results = (outs AnyType:$result);
}

def AffineVectorLoadOp : AffineLoadOpBase<"vector_load"> {
  let summary = "Reads a vector of neighbouring elements";
  let results = (outs AnyVectorOfNonZeroRank:$result);
}

def AffineStoreOp : AffineStoreOpBase<"store"> {
  let summary = "Writes one element";
  let arguments = !con((ins AnyType:$value), Affine_Place<MemWrite>.arguments);
}

def AffineVectorStoreOp : AffineStoreOpBase<"vector_store"> {
  let summary = "Writes a vector of neighbouring elements";
  let arguments = !con((ins AnyVectorOfNonZeroRank:$value), Affine_Place<MemWrite>.arguments);
}

def AffinePrefetchOp : Affine_Op<"prefetch"> {
  let summary = "`memref.prefetch`, with affine subscripts";
  let arguments = !con((ins AnyMemRef:$memref, Variadic<Index>:$indices), MemRef_PrefetchHints,
                       (ins AffineMapAttr:$map));
}

// MLIR writes the maps of these two among their discardable attributes, so they are not arguments.
let arguments = (ins Variadic<AnyType>:$operands) in {
  let summary = "`memref.dma_start`, with affine subscripts" in
  def AffineDmaStartOp : Affine_Op<"dma_start">;
  let summary = "`memref.dma_wait`, with affine subscripts" in
  def AffineDmaWaitOp : Affine_Op<"dma_wait">;
}

#endif // OPGEN_AFFINE_DIALECT
