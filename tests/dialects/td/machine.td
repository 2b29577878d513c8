// Constraints in the words of LLVM's own dialects, whose C++ the runtime knows.

include "mlir/IR/OpBase.td"

def Machine_Dialect : Dialect { let name = "machine"; }

def Machine_Value : Type<CPred<"::mlir::LLVM::isCompatibleOuterType($_self)">, "LLVM type">;
def Machine_SharedPointer : Type<And<[
    CPred<"::llvm::isa<::mlir::LLVM::LLVMPointerType>($_self)">,
    CPred<"::llvm::cast<::mlir::LLVM::LLVMPointerType>($_self).getAddressSpace() == 3">]>,
  "pointer to shared memory", "::mlir::LLVM::LLVMPointerType">;
def Machine_Vector : Type<CPred<"::mlir::LLVM::isCompatibleVectorType($_self)">, "LLVM vector">;

def Machine_StoreOp : Op<Machine_Dialect, "store"> {
  let arguments = (ins Machine_Value:$value, Machine_SharedPointer:$address);
}

def Machine_ShuffleOp : Op<Machine_Dialect, "shuffle"> { let arguments = (ins Machine_Vector:$value); }
