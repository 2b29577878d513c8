// Functions.

#ifndef OPGEN_FUNCTION_INTERFACES
#define OPGEN_FUNCTION_INTERFACES

include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

let description = "A callable symbol with a signature and one region, empty in a declaration." in
def FunctionOpInterface : OpInterface<"FunctionOpInterface", [Symbol, CallableOpInterface]>,
    _Verified, _Core<["getFunctionType", "setFunctionTypeAttr"],
                     ["cloneTypeWith", "verifyBody", "verifyType"]>;

#endif // OPGEN_FUNCTION_INTERFACES
