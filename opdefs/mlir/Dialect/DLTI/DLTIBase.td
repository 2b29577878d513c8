// The bundled `dlti` dialect.

#ifndef OPGEN_MLIR_DLTI_BASE
#define OPGEN_MLIR_DLTI_BASE

include "opgen/dialects/DLTI.td"

// Any op may hold a `dlti.dl_spec`, so this asks for nothing.
def HasDefaultDLTIDataLayout : TraitList<[]>;

#endif // OPGEN_MLIR_DLTI_BASE
