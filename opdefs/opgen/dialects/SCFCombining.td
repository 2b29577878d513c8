// What may stand in the terminator of an `scf.forall`.

#ifndef OPGEN_SCF_COMBINING
#define OPGEN_SCF_COMBINING

include "opgen/Rust.td"

def ParallelCombiningOpInterface : OpInterface<"ParallelCombiningOpInterface"> {
  let cppNamespace = "::mlir::scf";
  let description = "An op that writes a thread's part of the outputs of an `scf.forall`.";
  let methods = [RustMethod<"The shared outputs that it writes.",
      "fn updated_destinations<'cx>(&self, cx: &'cx Context) -> &'cx [Value]">];
}

#endif // OPGEN_SCF_COMBINING
