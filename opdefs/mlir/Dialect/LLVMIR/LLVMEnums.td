// The enums of the bundled `llvm` dialect, and MLIR's classes for enums that mirror LLVM's.

#ifndef OPGEN_MLIR_LLVM_ENUMS
#define OPGEN_MLIR_LLVM_ENUMS

include "opgen/dialects/llvm/DebugInfo.td"

class LLVM_EnumAttrCase<string cppSym, string irSym, string llvmSym, int val>
    : I64EnumAttrCase<cppSym, val, irSym> { string llvmEnumerant = llvmSym; }

class LLVM_CEnumAttr<string name, string llvmNS, string description, list<LLVM_EnumAttrCase> cases>
    : I64EnumAttr<name, description, cases> { string llvmClassName = llvmNS; }

class LLVM_EnumAttr<string name, string llvmName, string description, list<LLVM_EnumAttrCase> cases,
                    list<LLVM_EnumAttrCase> unsupportedCases = []>
    : LLVM_CEnumAttr<name, llvmName, description, cases> {
  list<LLVM_EnumAttrCase> unsupported = unsupportedCases;
}

defvar CConv = CConvAttr;
defvar Linkage = LinkageAttr;
defvar TailCallKind = TailCallKindAttr;
defvar ValidRoundingModeAttr = RoundingModeAttr;

#endif // OPGEN_MLIR_LLVM_ENUMS
