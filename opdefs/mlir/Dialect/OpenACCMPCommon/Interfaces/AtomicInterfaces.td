// What the atomic ops of OpenACC and OpenMP have in common. Each calls its address `x`.

#ifndef OPGEN_MLIR_ATOMIC_INTERFACES
#define OPGEN_MLIR_ATOMIC_INTERFACES

include "mlir/Interfaces/ControlFlowInterfaces.td"

let cppNamespace = "::mlir::accomp" in {
  let description = "Atomically copies from `x` to the address `v`." in
  def AtomicReadOpInterface : OpInterface<"AtomicReadOpInterface">,
      _Core<["getX", "getV"], ["verifyCommon"]>;

  let description = "Atomically stores `expr` at `x`." in
  def AtomicWriteOpInterface : OpInterface<"AtomicWriteOpInterface">,
      _Core<["getX", "getExpr"], ["verifyCommon"]>;

  let description = "Atomically replaces what is at `x` with what its region makes of it." in
  def AtomicUpdateOpInterface : OpInterface<"AtomicUpdateOpInterface">,
      _Core<["getX"],
            ["getFirstOp", "getWriteOpVal", "isNoOp", "verifyCommon", "verifyRegionsCommon"]>;

  let description = "Runs the two atomic ops in its region as one." in
  def AtomicCaptureOpInterface : OpInterface<"AtomicCaptureOpInterface">,
      _Core<[], ["getFirstOp", "getSecondOp", "verifyRegionsCommon"]>;
}

#endif // OPGEN_MLIR_ATOMIC_INTERFACES
