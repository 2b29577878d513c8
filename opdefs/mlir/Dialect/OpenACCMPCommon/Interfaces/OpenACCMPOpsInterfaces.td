// What the declarations of OpenACC and OpenMP have in common.

#ifndef OPGEN_MLIR_OPENACC_MP_OPS_INTERFACES
#define OPGEN_MLIR_OPENACC_MP_OPS_INTERFACES

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir::accomp",
    description = "A declaration whose regions say how to privatize or reduce a variable." in
def RecipeInterface : OpInterface<"RecipeInterface">, _Core<[], ["getAllocaBlock"]>;

#endif // OPGEN_MLIR_OPENACC_MP_OPS_INTERFACES
