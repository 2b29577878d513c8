// The canonicalizations of `memref` that compute no type. The others are in Rust.

#ifndef OPGEN_MEMREF_RULES
#define OPGEN_MEMREF_RULES

include "opgen/Rules.td"
include "opgen/dialects/MemRef.td"

class MemRef_CastTwice<Op cast, Type source, list<dag> conditions = []>
    : Pat<(cast:$old (cast source:$x)), (cast:$new $x), conditions, [(KeepAttributes $old, $new)]>,
      Canonicalization;

def MemRef_CanCast : RustConstraint<[{
  |cx, from: Value, to: Value| CastOp::is_possible(cx, from.ty(cx), to.ty(cx))
}], "can be cast to the other's type">;

def CastMemRefTwice : MemRef_CastTwice<MemRef_CastOp, AnyMemRef, [(MemRef_CanCast $x, $old)]>;
def CastMemorySpaceTwice : MemRef_CastTwice<MemRef_MemorySpaceCastOp, AnyRankedOrUnrankedMemRef>;

def MemRef_IsEmpty : RustConstraint<[{
  |cx, it: Value| it.ty(cx).cast::<MemRefType>(cx).is_some_and(|ty| ty.shape(cx).contains(&0))
}], "has no elements">;

class MemRef_IdleCopy<dag copy, list<dag> conditions = []>
    : Pattern<copy, [], conditions>, Canonicalization;

def CopyOntoItself : MemRef_IdleCopy<(MemRef_CopyOp $x, $x)>;
def CopyFromEmpty : MemRef_IdleCopy<(MemRef_CopyOp $source, $_), [(MemRef_IsEmpty $source)]>;
def CopyToEmpty : MemRef_IdleCopy<(MemRef_CopyOp $_, $target), [(MemRef_IsEmpty $target)]>;

#endif // OPGEN_MEMREF_RULES
