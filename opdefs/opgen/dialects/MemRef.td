// The `memref` dialect.

#ifndef OPGEN_MEMREF_DIALECT
#define OPGEN_MEMREF_DIALECT

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "opgen/dialects/ArithBase.td"
include "opgen/dialects/MemRefBase.td"
include "opgen/dialects/MemRefViews.td"

defvar MemRef_Alignment = OptionalAttr<IntValidAlignment<I64Attr>>;

// The member `value` has the type of the elements of `$memref`.
class MemRef_ElementIs<string value, string summary> : TypesMatchWith<
    summary, "memref", value, "::llvm::cast<::mlir::MemRefType>($_self).getElementType()">;

//--- Getting and giving back memory ---------------------------------------------------------------

class AllocLikeOp<string mnemonic, Resource resource, list<Trait> traits = []>
    : MemRef_Op<mnemonic, !listconcat([AttrSizedOperandSegments, Shaped_NamesResults], traits)> {
  let arguments = (ins Variadic<Index>:$dynamicSizes, Variadic<Index>:$symbolOperands,
                       MemRef_Alignment:$alignment);
  let results = (outs Res<AnyMemRef, "", [MemAlloc<resource, 0, FullEffect>]>:$memref);
  let assemblyFormat =
      "`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)";
  let hasVerifier = true;
}

def MemRef_AllocOp : AllocLikeOp<"alloc", DefaultResource> {
  let summary = "Allocates on the heap";
  let description = [{
    It takes a value for each `?` of the shape, and then one for each symbol of the layout. The
    elements start undefined. `alignment` is in bytes.

    ```mlir
    %rows = memref.alloc(%n) {alignment = 64} : memref<?x16xf32>
    ```
  }];
}

def MemRef_AllocaOp : AllocLikeOp<"alloca", AutomaticAllocationScopeResource> {
  let summary = "Allocates on the stack";
  let description = [{
    It is written like `memref.alloc`. The memory lasts until control leaves the closest op that has
    `AutomaticAllocationScope`, such as a function.
  }];
}

def MemRef_ReallocOp : MemRef_Op<"realloc"> {
  let summary = "Changes the length of a buffer, which may move it";
  let description = [{
    The elements that fit are kept, and the source may no longer be used.

    ```mlir
    %longer = memref.realloc %buffer(%n) : memref<8xi32> to memref<?xi32>
    ```
  }];
  let arguments = (ins
      Arg<MemRefRankOf<[AnyType], [1]>, "", [MemReadAt<0>, MemFreeAt<1, FullEffect>]>:$source,
      Optional<Index>:$dynamicResultSize, MemRef_Alignment:$alignment);
  let results = (outs
      Res<MemRefRankOf<[AnyType], [1]>, "", [MemAllocAt<1, FullEffect>, MemWriteAt<2>]>:$result);
  let assemblyFormat =
      "$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type(results)";
  let hasVerifier = true;
}

def MemRef_DeallocOp : MemRef_Op<"dealloc"> {
  let summary = "Frees what `memref.alloc` gave";
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemFreeAt<0, FullEffect>]>:$memref);
  let assemblyFormat = "$memref attr-dict `:` type($memref)";
}

def MemRef_AllocaScopeOp : MemRef_Op<"alloca_scope", [
    AutomaticAllocationScope, DeclareOpInterfaceMethods<RegionBranchOpInterface>,
    SingleBlockImplicitTerminator<"memref::AllocaScopeReturnOp">, RecursiveMemoryEffects,
    NoRegionArguments]> {
  let summary = "Runs its region, and then frees what that took from the stack";
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let hasCustomAssemblyFormat = true;
}

def MemRef_AllocaScopeReturnOp : MemRef_Op<"alloca_scope.return", [
    HasParent<"memref::AllocaScopeOp">, Pure, ReturnLike, Terminator]> {
  let summary = "Ends a `memref.alloca_scope` with its results";
  let arguments = (ins Variadic<AnyType>:$results);
  let assemblyFormat = "attr-dict ($results^ `:` type($results))?";
}

//--- Globals --------------------------------------------------------------------------------------

def MemRefTypeAttr : TypeAttrBase<"::mlir::MemRefType", "memref type attribute">;

def MemRef_GlobalOp : MemRef_Op<"global", [Symbol, DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let summary = "Memory that lasts as long as the program";
  let description = [{
    The shape is static. With no initial value it is defined elsewhere, and with the unit attribute,
    spelled `uninitialized`, its elements start undefined. A `constant` one is never written.

    ```mlir
    memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>
    ```
  }];
  let arguments = (ins SymbolNameAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
                       MemRefTypeAttr:$type, OptionalAttr<AnyAttr>:$initial_value,
                       UnitAttr:$constant, MemRef_Alignment:$alignment);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

def MemRef_GetGlobalOp
    : MemRef_Op<"get_global", [Pure, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "The memory of a `memref.global`";
  let arguments = (ins FlatSymbolRefAttr:$name);
  let results = (outs AnyStaticShapeMemRef:$result);
  let assemblyFormat = "$name `:` type($result) attr-dict";
}

//--- Reading and writing --------------------------------------------------------------------------

defvar MemRef_AccessHints =
    (ins DefaultValuedOptionalAttr<BoolAttr, "false">:$nontemporal, MemRef_Alignment:$alignment);

def MemRef_LoadOp : MemRef_Op<"load", [
    MemRef_ElementIs<"result", "result type matches element type of 'memref'">]> {
  let summary = "Reads one element";
  let description = [{
    There is an index for each dimension, and one that is out of bounds is undefined behaviour.

    ```mlir
    %x = memref.load %matrix[%i, %j] : memref<4x?xf32>
    ```
  }];
  let arguments = !con((ins Arg<AnyMemRef, "", [MemRead]>:$memref, Variadic<Index>:$indices),
                       MemRef_AccessHints);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$memref `[` $indices `]` attr-dict `:` type($memref)";
  let hasVerifier = true;
}

def MemRef_StoreOp : MemRef_Op<"store", [
    MemRef_ElementIs<"value", "type of 'value' matches element type of 'memref'">]> {
  let summary = "Writes one element";
  let arguments = !con(
      (ins AnyType:$value, Arg<AnyMemRef, "", [MemWrite]>:$memref, Variadic<Index>:$indices),
      MemRef_AccessHints);
  let assemblyFormat = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
  let hasVerifier = true;
}

def MemRef_CopyOp : MemRef_Op<"copy", [SameOperandsElementType, SameOperandsShape]> {
  let summary = "Copies all elements to a memref of the same shape and any layout";
  let arguments = (ins Arg<AnyRankedOrUnrankedMemRef, "", [MemReadAt<0, FullEffect>]>:$source,
                       Arg<AnyRankedOrUnrankedMemRef, "", [MemWriteAt<1, FullEffect>]>:$target);
  let assemblyFormat = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
}

def MemRef_PrefetchOp : MemRef_Op<"prefetch"> {
  let summary = "Asks that an element be brought into a cache";
  let description = [{
    ```mlir
    memref.prefetch %row[%i], read, locality<3>, data : memref<?xf32>
    ```
  }];
  // It counts as a write, so that it is neither erased nor moved.
  let arguments = !con((ins Arg<AnyMemRef, "", [MemWrite]>:$memref, Variadic<Index>:$indices),
                       MemRef_PrefetchHints);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

//--- Atomics --------------------------------------------------------------------------------------

defvar MemRef_Number = AnyTypeOf<[AnySignlessInteger, AnyFloat]>;
defvar MemRef_AtomicPlace = (ins
    Arg<MemRefOf<[AnySignlessInteger, AnyFloat]>, "", [MemRead, MemWrite]>:$memref,
    Variadic<Index>:$indices);

def MemRef_AtomicRMWOp : MemRef_Op<"atomic_rmw", [
    AllTypesMatch<["value", "result"]>,
    MemRef_ElementIs<"value", "value type matches element type of memref">]> {
  let summary = "Combines a value into an element in one step, and gives what the element held";
  let description = [{
    ```mlir
    %ticket = memref.atomic_rmw addi %one, %counters[%i] : (i32, memref<8xi32>) -> i32
    ```
  }];
  let arguments = !con((ins AtomicRMWKindAttr:$kind, MemRef_Number:$value), MemRef_AtomicPlace);
  let results = (outs MemRef_Number:$result);
  let assemblyFormat = [{
    $kind $value `,` $memref `[` $indices `]` attr-dict
    `:` `(` type($value) `,` type($memref) `)` `->` type($result)
  }];
  let hasVerifier = true;
}

def MemRef_GenericAtomicRMWOp : MemRef_Op<"generic_atomic_rmw", [
    SingleBlockImplicitTerminator<"memref::AtomicYieldOp">,
    MemRef_ElementIs<"result", "result type matches element type of memref">]> {
  let summary = "Replaces an element, in one step, with what a region makes of it";
  let description = [{
    The region may run more than once, so it has no effects.

    ```mlir
    %old = memref.generic_atomic_rmw %cells[%i] : memref<8xf32> {
    ^bb0(%current: f32):
      %negated = arith.negf %current : f32
      memref.atomic_yield %negated : f32
    }
    ```
  }];
  let arguments = MemRef_AtomicPlace;
  let results = (outs MemRef_Number:$result);
  let regions = (region AnyRegion:$atomic_body);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
  let hasRegionVerifier = true;
}

def MemRef_AtomicYieldOp : MemRef_Op<"atomic_yield", [
    HasParent<"memref::GenericAtomicRMWOp">, Pure, Terminator, ReturnLike]> {
  let summary = "Ends a `memref.generic_atomic_rmw` with the value to store";
  let arguments = (ins AnyType:$result);
  let assemblyFormat = "$result attr-dict `:` type($result)";
  let hasVerifier = true;
}

//--- Copies that run in the background ------------------------------------------------------------

// Memory changes at any time between these two, so they declare no effects: nothing crosses them.

def MemRef_DmaStartOp : MemRef_Op<"dma_start"> {
  let summary = "Starts a copy, and does not wait for it";
  let description = [{
    It takes the source, the destination, the number of elements, and an element that serves as the
    copy's tag. A stride, and the number of elements to take at each stride, may follow.

    ```mlir
    memref.dma_start %far[%i], %near[%zero], %n, %tags[%zero]
        : memref<?xf32>, memref<64xf32, 1>, memref<1xi32>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
}

def MemRef_DmaWaitOp : MemRef_Op<"dma_wait"> {
  let summary = "Waits for the copy that has this tag";
  let arguments = (ins AnyMemRef:$tagMemRef, Variadic<Index>:$tagIndices, Index:$numElements);
  let assemblyFormat =
      "$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)";
  let hasVerifier = true;
}

#endif // OPGEN_MEMREF_DIALECT
