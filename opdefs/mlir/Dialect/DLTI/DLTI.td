// The bundled `dlti` dialect.

#ifndef OPGEN_MLIR_DLTI
#define OPGEN_MLIR_DLTI

include "mlir/Dialect/DLTI/DLTIBase.td"

#endif // OPGEN_MLIR_DLTI
