// The enums of the bundled `llvm` dialect, and MLIR's classes for enums that mirror LLVM's.

#ifndef OPGEN_MLIR_LLVM_ENUMS
#define OPGEN_MLIR_LLVM_ENUMS

include "opgen/dialects/llvm/DebugInfo.td"
include "opgen/prelude/NamedCases.td"

class LLVM_EnumAttrCase<string cppSym, string irSym, string llvmSym, int val>
    : I64EnumAttrCase<cppSym, val, irSym> { string llvmEnumerant = llvmSym; }

class LLVM_CEnumAttr<string name, string llvmNS, string description, list<LLVM_EnumAttrCase> cases>
    : I64EnumAttr<name, description, cases> { string llvmClassName = llvmNS; }

class LLVM_EnumAttr<string name, string llvmName, string description, list<LLVM_EnumAttrCase> cases,
                    list<LLVM_EnumAttrCase> unsupportedCases = []>
    : LLVM_CEnumAttr<name, llvmName, description, cases> {
  list<LLVM_EnumAttrCase> unsupported = unsupportedCases;
}

//--- A def for each case ----------------------------------------------------------------------------

defm AtomicBinOp : _NamedI64Cases<AtomicBinOp, [
    "Xchg", "Add", "Sub", "And", "Nand", "Or", "Xor", "Max", "Min", "UMax", "UMin", "FAdd", "FSub",
    "FMax", "FMin", "UIncWrap", "UDecWrap", "USubCond", "USubSat", "FMaximum", "FMinimum"]>;
defm AtomicOrdering : _NamedI64Cases<AtomicOrdering, [
    "NotAtomic", "Unordered", "Monotonic", "Acquire", "Release", "AcquireRelease",
    "SequentiallyConsistent"]>;
defm Asm : _NamedI64Cases<AsmATTOrIntel, ["ATT", "Intel"]>;

class _LLVM_Shouted<EnumInfo info> {
  list<string> all = !foreach(word, _Spellings<info>.all, !toupper(!subst("_", "", word)));
}
defm ICmpPredicate : _NamedI64Cases<ICmpPredicate, _LLVM_Shouted<ICmpPredicate>.all>;
defm FCmpPredicate : _NamedI64Cases<FCmpPredicate, _LLVM_Shouted<FCmpPredicate>.all>;

// The defs of most enums end in the symbols of their cases.
multiclass _LLVM_BySymbol<EnumInfo info> {
  defm "" : _NamedI64Cases<info, !foreach(case, info.enumerants, case.symbol)>;
}
defm CConv : _LLVM_BySymbol<CConvEnum>;
defm Comdat : _LLVM_BySymbol<Comdat>;
defm FPExceptionBehavior : _LLVM_BySymbol<FPExceptionBehaviorAttr>;
defm FramePointerKind : _LLVM_BySymbol<FramePointerKindEnum>;
defm Linkage : _LLVM_BySymbol<LinkageEnum>;
defm LLVM_DIEmission : _LLVM_BySymbol<LLVM_DIEmissionKind>;
defm LLVM_DINameTable : _LLVM_BySymbol<LLVM_DINameTableKind>;
defm LLVM_ProfileSummaryFormat : _LLVM_BySymbol<LLVM_ProfileSummaryFormatKind>;
defm ModFlagBehavior : _LLVM_BySymbol<ModFlagBehaviorAttr>;
defm ModRefInfo : _LLVM_BySymbol<ModRefInfoEnum>;
defm Round : _LLVM_BySymbol<RoundingModeAttr>;
defm TailCallKind : _LLVM_BySymbol<TailCallKindEnum>;
defm UnnamedAddr : _LLVM_BySymbol<UnnamedAddr>;
defm UWTableKind : _LLVM_BySymbol<UWTableKindEnum>;
defm Visibility : _LLVM_BySymbol<Visibility>;
defvar CConvCXXFastTLS = CConvCXX_FAST_TLS;
defvar CConvHHVM = CConvDUMMY_HHVM;
defvar CConvHHVM_C = CConvDUMMY_HHVM_C;
defvar TailCallKindNoTailCall = TailCallKindNoTail;

multiclass _LLVM_Flags<EnumInfo info, list<string> suffixes = []> {
  foreach i = !range(info.enumerants) in {
    defvar case = info.enumerants[i];
    defvar suffix = !if(!empty(suffixes), case.symbol, suffixes[i]);
    def NAME # suffix : BitEnumCaseBase<case.symbol, case.value, case.str, 32>;
  }
}
defm FMF : _LLVM_Flags<FastmathFlags>;
defm IOF : _LLVM_Flags<IntegerOverflowFlags>;
defm GEP : _LLVM_Flags<GEPNoWrapFlags, ["None", "InboundsFlag", "Nusw", "Nuw", "Inbounds"]>;
defm LLVM_DIFlag : _LLVM_Flags<DIFlags>;
defm LLVM_DISP : _LLVM_Flags<DISubprogramFlags>;

// Cases that no bundled enum has.
foreach i = [0, 1] in def LLVM_DIFlagVisibilityBit # i : I32BitEnumCaseBit<"Bit" # i, i>;
def CConvAVR_SIGNAL : I64EnumAttrCase<"AVR_SIGNAL", 85, "avr_signalcc">;
def CConvAMDGPU_PS : I64EnumAttrCase<"AMDGPU_PS", 89, "amdgpu_pscc">;
def RoundInvalid : I64EnumAttrCase<"Invalid", -1, "invalid">;
foreach name = ["AtomicBadBinOp", "FCmpPredicateBad", "ICmpPredicateBad"] in
  def "" # name : I64EnumAttrCase<"", 0>;

defvar CConv = CConvAttr;
defvar Linkage = LinkageAttr;
defvar TailCallKind = TailCallKindAttr;
defvar ValidRoundingModeAttr = RoundingModeAttr;

#endif // OPGEN_MLIR_LLVM_ENUMS
