// Constraints in the words of LLVM's own dialects, whose C++ the runtime knows.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Machine_Dialect : Dialect {
  let name = "machine";
  let useDefaultTypePrinterParser = true;
}

def Machine_Value : Type<CPred<"::mlir::LLVM::isCompatibleOuterType($_self)">, "LLVM type">;
def Machine_SharedPointer : Type<And<[
    CPred<"::llvm::isa<::mlir::LLVM::LLVMPointerType>($_self)">,
    CPred<"::llvm::cast<::mlir::LLVM::LLVMPointerType>($_self).getAddressSpace() == 3">]>,
  "pointer to shared memory", "::mlir::LLVM::LLVMPointerType">,
  BuildableType<"::mlir::LLVM::LLVMPointerType::get($_builder.getContext(), 3)">;
def Machine_Vector : Type<CPred<"::mlir::LLVM::isCompatibleVectorType($_self)">, "LLVM vector">;

def Machine_StoreOp : Op<Machine_Dialect, "store"> {
  let arguments = (ins Machine_Value:$value, Machine_SharedPointer:$address);
}

def Machine_JoinOp : Op<Machine_Dialect, "join"> {
  let arguments = (ins Machine_SharedPointer:$barrier);
  let assemblyFormat = "$barrier attr-dict";
}

def Machine_ShuffleOp : Op<Machine_Dialect, "shuffle"> { let arguments = (ins Machine_Vector:$value); }

def Machine_Whole : Type<CPred<"::mlir::LLVM::isCompatibleType($_self)">, "wholly an LLVM type">;
def Machine_PassOp : Op<Machine_Dialect, "pass"> { let arguments = (ins Machine_Whole:$value); }

class Machine_Type<string name, string base> : TypeDef<Machine_Dialect, name, [], base> {
  let mnemonic = !tolower(name);
}
def Machine_ScalarType : Machine_Type<"Scalar", "RegisterType">;
def Machine_FlagsType : Machine_Type<"Flags", "::machine::RegisterType">;
def Machine_LabelType : Machine_Type<"Label", "::mlir::Type">;
def Machine_Register : Type<CPred<"::llvm::isa<::machine::RegisterType>($_self)">, "a register">;
def Machine_Complex : Type<CPred<"::fir::isa_complex($_self)">, "a complex of floats">;

def Machine_Tiled : OpInterface<"Tiled"> {
  let cppNamespace = "::machine";
  let verify = [{ return detail::verifyArmSMETileOpInterface($_op); }];
}

def Machine_SpillOp : Op<Machine_Dialect, "spill", [Machine_Tiled]> {
  let arguments = (ins Variadic<Machine_Register>:$registers);
}

def Machine_ConjugateOp : Op<Machine_Dialect, "conjugate"> { let arguments = (ins Machine_Complex:$value); }
