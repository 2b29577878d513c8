// The `memref` dialect, less its ops.

#ifndef OPGEN_MEMREF_BASE
#define OPGEN_MEMREF_BASE

include "mlir/IR/OpBase.td"
include "opgen/Rust.td"

def MemRef_Dialect : Dialect, RustInitializer<"crate::dialects::memref::initialize(cx);"> {
  let name = "memref";
  let cppNamespace = "::mlir::memref";
  let summary = "Allocating, viewing, reading and writing arrays in memory";
}

class MemRef_Op<string mnemonic, list<Trait> traits = []> : Op<MemRef_Dialect, mnemonic, traits>;

// The locality runs from 0, for data that is used once, to 3, for data that should stay cached.
defvar MemRef_PrefetchHints = (ins
    BoolAttr:$isWrite, ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$localityHint,
    BoolAttr:$isDataCache);

#endif // OPGEN_MEMREF_BASE
