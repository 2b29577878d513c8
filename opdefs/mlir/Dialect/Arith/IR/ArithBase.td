// The enums and attributes of the bundled `arith` dialect, with MLIR's names for their cases.

#ifndef OPGEN_MLIR_ARITH_BASE
#define OPGEN_MLIR_ARITH_BASE

include "opgen/dialects/ArithBase.td"
include "opgen/prelude/NamedCases.td"

defm ATOMIC_RMW_KIND_ : _NamedI64Cases<
    AtomicRMWKindAttr, !foreach(kind, _Spellings<AtomicRMWKindAttr>.all, !toupper(kind))>;

defm Arith_R : _NamedI32Cases<Arith_RoundingModeAttr, [
    "ToNearestTiesToEven", "Downward", "Upward", "TowardZero", "ToNearestTiesAwayFromZero"]>;

defm Arith_IOF : _NamedBits<Arith_IntegerOverflowFlags, "none", ["nsw", "nuw"]>;

defm FASTMATH_ : _NamedBits<FastMathFlags, "NONE", [
    "REASSOC", "NO_NANS", "NO_INFS", "NO_SIGNED_ZEROS", "ALLOW_RECIP", "ALLOW_CONTRACT",
    "APPROX_FUNC"]>;
def FASTMATH_FAST : I32BitEnumAttrCaseGroup<"fast", Arith_FastMathBits>;

#endif // OPGEN_MLIR_ARITH_BASE
