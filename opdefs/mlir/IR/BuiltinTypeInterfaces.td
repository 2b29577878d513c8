// Interfaces that builtin types implement, or ask of their elements.

#ifndef OPGEN_BUILTIN_TYPE_INTERFACES
#define OPGEN_BUILTIN_TYPE_INTERFACES

include "mlir/IR/OpBase.td"

let description = "Marks a type that a vector may hold." in
def VectorElementTypeInterface : TypeInterface<"VectorElementTypeInterface">, _Core;

let description = "Marks a type that a memref may hold." in
def MemRefElementTypeInterface : TypeInterface<"MemRefElementTypeInterface">, _Core;

let description = "A floating-point type." in
def FloatTypeInterface : TypeInterface<"FloatType", [VectorElementTypeInterface]>,
    _Core<["getFloatSemantics"], ["scaleElementBitwidth"]>;

let description = "A type with an element type and, if it is ranked, a list of sizes." in
def ShapedTypeInterface : TypeInterface<"ShapedType">,
    _Core<["getElementType", "hasRank", "getShape", "cloneWith"]>;

let description = "A type whose values point into a memory space." in
def PtrLikeTypeInterface : TypeInterface<"PtrLikeTypeInterface">,
    _Core<["getMemorySpace", "getElementType", "hasPtrMetadata", "clonePtrWith"]>;

#endif // OPGEN_BUILTIN_TYPE_INTERFACES
