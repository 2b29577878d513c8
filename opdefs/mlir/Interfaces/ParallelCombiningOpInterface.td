// How the iterations of a parallel loop put its results together. `ParallelCombiningOpInterface`
// belongs to the bundled `scf` dialect.

#ifndef OPGEN_PARALLEL_COMBINING_OP_INTERFACE
#define OPGEN_PARALLEL_COMBINING_OP_INTERFACE

include "opgen/dialects/SCFCombining.td"

let description = "The terminator of a parallel loop, whose region holds the combining ops." in
def InParallelOpInterface : OpInterface<"InParallelOpInterface">, _Verified,
    _Core<[], ["getYieldingOps", "getParentResult"]>;

#endif // OPGEN_PARALLEL_COMBINING_OP_INTERFACE
