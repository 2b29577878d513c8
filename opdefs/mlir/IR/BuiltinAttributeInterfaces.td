// Interfaces that builtin attributes implement.

#ifndef OPGEN_BUILTIN_ATTRIBUTE_INTERFACES
#define OPGEN_BUILTIN_ATTRIBUTE_INTERFACES

include "mlir/IR/OpBase.td"

let description = "An attribute that has a type." in
def TypedAttrInterface : AttrInterface<"TypedAttr">, _Core<["getType"]>;

let description = "An attribute whose data can be read as bytes." in
def BlobAttrInterface : AttrInterface<"BlobAttr">, _Core<["getData"]>;

let description = "The elements of a constant vector or tensor." in
def ElementsAttrInterface : AttrInterface<"ElementsAttr", [TypedAttrInterface]>,
    _Core<[], ["getShapedType", "isSplat", "getValuesImpl"]>;

let description = "The layout of a memref, which maps indices to positions in memory." in
def MemRefLayoutAttrInterface : AttrInterface<"MemRefLayoutAttrInterface">,
    _Core<["getAffineMap"], ["isIdentity", "verifyLayout", "getStridesAndOffset"]>;

#endif // OPGEN_BUILTIN_ATTRIBUTE_INTERFACES
