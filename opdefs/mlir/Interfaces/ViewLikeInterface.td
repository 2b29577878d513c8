// Views of buffers, and slices.

#ifndef OPGEN_VIEW_LIKE_INTERFACE
#define OPGEN_VIEW_LIKE_INTERFACE

include "mlir/IR/OpBase.td"

let description = "An op whose result is another view of an operand's memory." in
def ViewLikeOpInterface : OpInterface<"ViewLikeOpInterface">,
    _Core<["getViewSource"], ["getViewDest"]>;

// The methods for one of a slice's three lists.
class _SliceMethods<string entry> {
  list<string> names = [
      "get" # entry # "s", "getStatic" # entry # "s", "getMixed" # entry # "s", "isDynamic" # entry,
      "getStatic" # entry, "getDynamic" # entry, "getIndexOfDynamic" # entry];
}

let description = [{
  An op that names a slice by its offsets, sizes and strides. Each list is an array attribute, in
  which the least `i64` stands for the next of a group of operands.
}] in
def OffsetSizeAndStrideOpInterface : OpInterface<"OffsetSizeAndStrideOpInterface">, _Verified,
    _Core<["getOffsetSizeAndStrideStartOperandIndex", "getArrayAttrMaxRanks"],
          !listconcat(_SliceMethods<"Offset">.names, _SliceMethods<"Size">.names,
                      _SliceMethods<"Stride">.names,
                      ["hasZeroOffset", "hasUnitStride", "isSameAs"])>;

// Each result is the operand at its position, and no two of them share memory.
def DistinctObjectsTrait : NativeOpTrait<"DistinctObjectsTrait">;

#endif // OPGEN_VIEW_LIKE_INTERFACE
