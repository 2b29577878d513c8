// Calls, and what can be called.

#ifndef OPGEN_CALL_INTERFACES
#define OPGEN_CALL_INTERFACES

include "mlir/IR/OpBase.td"

let description = "An op with a dictionary of attributes for each argument and result." in
def ArgAndResultAttrsOpInterface : OpInterface<"ArgAndResultAttrsOpInterface">,
    _Core<["getArgAttrsAttr", "setArgAttrsAttr", "removeArgAttrsAttr",
           "getResAttrsAttr", "setResAttrsAttr", "removeResAttrsAttr"]>;

let description = "An op that calls a symbol or a value." in
def CallOpInterface : OpInterface<"CallOpInterface", [ArgAndResultAttrsOpInterface]>,
    _Core<["getCallableForCallee", "setCalleeFromCallable", "getArgOperands",
           "getArgOperandsMutable"], ["resolveCallable", "resolveCallableInTable"]>;

let description = "An op whose region a call runs." in
def CallableOpInterface : OpInterface<"CallableOpInterface", [ArgAndResultAttrsOpInterface]>,
    _Core<["getCallableRegion", "getArgumentTypes", "getResultTypes"]>;

#endif // OPGEN_CALL_INTERFACES
