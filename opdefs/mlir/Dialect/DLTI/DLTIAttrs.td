// The attributes of the bundled `dlti` dialect.

#ifndef OPGEN_MLIR_DLTI_ATTRS
#define OPGEN_MLIR_DLTI_ATTRS

include "mlir/Dialect/DLTI/DLTI.td"
include "mlir/Interfaces/DataLayoutInterfaces.td"

class DLTIAttr<string name, list<Trait> traits = [], string baseCppClass = "::mlir::Attribute">
    : AttrDef<DLTI_Dialect, name, traits, baseCppClass>;

#endif // OPGEN_MLIR_DLTI_ATTRS
