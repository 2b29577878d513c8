// The enums of the `llvm` dialect. Their numbers are LLVM's, and show in the generic form.

#ifndef OPGEN_LLVM_ENUMS
#define OPGEN_LLVM_ENUMS

include "mlir/IR/EnumAttr.td"
include "opgen/dialects/llvm/Dialect.td"

// Cases that are numbered from `first`. Each is a spelling, or `Symbol=spelling`.
class LLVM_Cases<list<string> names, int first = 0> {
  list<I64EnumAttrCase> cases = !foreach(i, !range(names), I64EnumAttrCase<
      !if(!lt(!find(names[i], "="), 0), names[i], !substr(names[i], 0, !find(names[i], "="))),
      !add(first, i), !substr(names[i], !add(!find(names[i], "="), 1))>);
}

// Flags that take one bit each, from bit `first` up.
class LLVM_Bits<list<string> names, int first = 0> {
  list<BitEnumCaseBase> cases =
      !foreach(i, !range(names), I32BitEnumCaseBit<names[i], !add(first, i)>);
}

// An enum in an attribute of its own, such as `#llvm.linkage<weak>`.
class LLVM_AngledEnum<EnumInfo info, string name, string text = info.summary>
    : EnumAttr<LLVM_Dialect, info, name> {
  let summary = text;
  let assemblyFormat = "`<` $value `>`";
}

let cppNamespace = "::mlir::LLVM" in {

//--- Of instructions ------------------------------------------------------------------------------

def ICmpPredicate : I64EnumAttr<"ICmpPredicate", "llvm.icmp comparison predicate",
    LLVM_Cases<["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>.cases>;

def FCmpPredicate : I64EnumAttr<"FCmpPredicate", "llvm.fcmp comparison predicate",
    LLVM_Cases<["_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "_true"]>.cases>;

def AtomicBinOp : I64EnumAttr<"AtomicBinOp", "llvm.atomicrmw binary operations",
    LLVM_Cases<["xchg", "add", "sub", "_and", "nand", "_or", "_xor", "max", "min", "umax", "umin",
                "fadd", "fsub", "fmax", "fmin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat",
                "fmaximum", "fminimum"]>.cases>;

def AtomicOrdering : I64EnumAttr<"AtomicOrdering", "Atomic ordering for LLVM's memory model",
    !listconcat(LLVM_Cases<["not_atomic", "unordered", "monotonic"]>.cases,
                LLVM_Cases<["acquire", "release", "acq_rel", "seq_cst"], 4>.cases)>;

def AsmATTOrIntel : I64EnumAttr<"AsmDialect", "ATT (0) or Intel (1) asm dialect",
    LLVM_Cases<["AD_ATT=att", "AD_Intel=intel"]>.cases>;

def RoundingModeAttr : I64EnumAttr<"RoundingMode", "LLVM Rounding Mode", !listconcat(
    LLVM_Cases<["TowardZero=towardzero", "NearestTiesToEven=tonearest", "TowardPositive=upward",
                "TowardNegative=downward", "NearestTiesToAway=tonearestaway"]>.cases,
    LLVM_Cases<["Dynamic=dynamic"], 7>.cases)>;

def FPExceptionBehaviorAttr : I64EnumAttr<"FPExceptionBehavior", "LLVM Exception Behavior",
    LLVM_Cases<["Ignore=ignore", "MayTrap=maytrap", "Strict=strict"]>.cases>;

def TailCallKindEnum : I64Enum<"TailCallKind", "Tail Call Kind", !listconcat(
    LLVM_Cases<["None=none"]>.cases, LLVM_Cases<["NoTail=notail"], 3>.cases,
    LLVM_Cases<["MustTail=musttail"], 2>.cases, LLVM_Cases<["Tail=tail"], 1>.cases)>;

defvar LLVM_FastmathBits =
    LLVM_Bits<["nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"]>.cases;
defvar LLVM_WrapBits = !listconcat([I32BitEnumCaseBit<"inboundsFlag", 0, "inbounds_flag">],
                                   LLVM_Bits<["nusw", "nuw"], 1>.cases);

let printBitEnumPrimaryGroups = true in {
  let separator = ", " in {
    def FastmathFlags : I32BitEnum<"FastmathFlags", "LLVM fastmath flags",
        !listconcat([I32BitEnumCaseNone<"none">], LLVM_FastmathBits,
                    [BitEnumCaseGroup<"fast", LLVM_FastmathBits>])>;

    def IntegerOverflowFlags : I32BitEnum<"IntegerOverflowFlags", "LLVM integer overflow flags",
        !listconcat([I32BitEnumCaseNone<"none">], LLVM_Bits<["nsw", "nuw"]>.cases)>;
  }

  def GEPNoWrapFlags : I32BitEnum<"GEPNoWrapFlags", "::mlir::LLVM::GEPNoWrapFlags",
      !listconcat([I32BitEnumCaseNone<"none">], LLVM_WrapBits,
                  [BitEnumCaseGroup<"inbounds", LLVM_WrapBits[0...1]>])>;
}

//--- Of functions, globals and modules ------------------------------------------------------------

def LinkageEnum : I64Enum<"Linkage", "LLVM linkage types", LLVM_Cases<[
    "External=external", "AvailableExternally=available_externally", "Linkonce=linkonce",
    "LinkonceODR=linkonce_odr", "Weak=weak", "WeakODR=weak_odr", "Appending=appending",
    "Internal=internal", "Private=private", "ExternWeak=extern_weak", "Common=common"]>.cases>;

def Visibility : I64EnumAttr<"Visibility", "LLVM GlobalValue Visibility",
    LLVM_Cases<["Default=", "Hidden=hidden", "Protected=protected"]>.cases>;

def UnnamedAddr : I64EnumAttr<"UnnamedAddr", "LLVM GlobalValue UnnamedAddr",
    LLVM_Cases<["None=", "Local=local_unnamed_addr", "Global=unnamed_addr"]>.cases>;

def Comdat : I64EnumAttr<"Comdat", "LLVM Comdat Types", LLVM_Cases<[
    "Any=any", "ExactMatch=exactmatch", "Largest=largest", "NoDeduplicate=nodeduplicate",
    "SameSize=samesize"]>.cases>;

def CConvEnum : I64Enum<"CConv", "Calling Conventions", !listconcat(
    LLVM_Cases<["C=ccc"]>.cases,
    LLVM_Cases<["Fast=fastcc", "Cold=coldcc", "GHC=cc_10", "HiPE=cc_11"], 8>.cases,
    LLVM_Cases<["AnyReg=anyregcc", "PreserveMost=preserve_mostcc", "PreserveAll=preserve_allcc",
                "Swift=swiftcc", "CXX_FAST_TLS=cxx_fast_tlscc", "Tail=tailcc",
                "CFGuard_Check=cfguard_checkcc", "SwiftTail=swifttailcc"], 13>.cases,
    LLVM_Cases<["X86_StdCall=x86_stdcallcc", "X86_FastCall=x86_fastcallcc", "ARM_APCS=arm_apcscc",
                "ARM_AAPCS=arm_aapcscc", "ARM_AAPCS_VFP=arm_aapcs_vfpcc",
                "MSP430_INTR=msp430_intrcc", "X86_ThisCall=x86_thiscallcc",
                "PTX_Kernel=ptx_kernelcc", "PTX_Device=ptx_devicecc"], 64>.cases,
    LLVM_Cases<["SPIR_FUNC=spir_funccc", "SPIR_KERNEL=spir_kernelcc",
                "Intel_OCL_BI=intel_ocl_bicc", "X86_64_SysV=x86_64_sysvcc", "Win64=win64cc",
                "X86_VectorCall=x86_vectorcallcc", "DUMMY_HHVM=hhvmcc", "DUMMY_HHVM_C=hhvm_ccc",
                "X86_INTR=x86_intrcc", "AVR_INTR=avr_intrcc"], 75>.cases,
    LLVM_Cases<["AVR_BUILTIN=avr_builtincc", "AMDGPU_VS=amdgpu_vscc",
                "AMDGPU_GS=amdgpu_gscc"], 86>.cases,
    LLVM_Cases<["AMDGPU_CS=amdgpu_cscc", "AMDGPU_KERNEL=amdgpu_kernelcc",
                "X86_RegCall=x86_regcallcc", "AMDGPU_HS=amdgpu_hscc",
                "MSP430_BUILTIN=msp430_builtincc", "AMDGPU_LS=amdgpu_lscc", "AMDGPU_ES=amdgpu_escc",
                "AArch64_VectorCall=aarch64_vectorcallcc",
                "AArch64_SVE_VectorCall=aarch64_sve_vectorcallcc",
                "WASM_EmscriptenInvoke=wasm_emscripten_invokecc", "AMDGPU_Gfx=amdgpu_gfxcc",
                "M68k_INTR=m68k_intrcc"], 90>.cases)>;

def ModRefInfoEnum : I64Enum<"ModRefInfo", "LLVM ModRefInfo",
    LLVM_Cases<["NoModRef=none", "Ref=read", "Mod=write", "ModRef=readwrite"]>.cases>;

def FramePointerKindEnum : I64Enum<"FramePointerKind", "LLVM FramePointerKind", LLVM_Cases<[
    "None=none", "NonLeaf=non-leaf", "All=all", "Reserved=reserved",
    "NonLeafNoReserve=non-leaf-no-reserve"]>.cases>;

def UWTableKindEnum : I64Enum<"UWTableKind", "LLVM Unwind Behavior",
    LLVM_Cases<["None=none", "Sync=sync", "Async=async"]>.cases>;

def ModFlagBehaviorAttr : I64EnumAttr<"ModFlagBehavior", "LLVM Module Flag Behavior", LLVM_Cases<[
    "Error=error", "Warning=warning", "Require=require", "Override=override", "Append=append",
    "AppendUnique=append_unique", "Max=max", "Min=min"], 1>.cases>;

def LLVM_ProfileSummaryFormatKind
    : I64EnumAttr<"ProfileSummaryFormatKind", "LLVM ProfileSummary format kinds",
                  LLVM_Cases<["SampleProfile", "InstrProf", "CSInstrProf"]>.cases>;

} // cppNamespace

def LLVM_FastmathFlagsAttr : LLVM_AngledEnum<FastmathFlags, "fastmath">;
def LLVM_IntegerOverflowFlagsAttr : LLVM_AngledEnum<IntegerOverflowFlags, "overflow">;
def LinkageAttr : LLVM_AngledEnum<LinkageEnum, "linkage", "LLVM Linkage specification">;
def CConvAttr : LLVM_AngledEnum<CConvEnum, "cconv", "LLVM Calling Convention specification">;
def TailCallKindAttr : LLVM_AngledEnum<TailCallKindEnum, "tailcallkind">;
def FramePointerKindAttr : LLVM_AngledEnum<FramePointerKindEnum, "framePointerKind">;
def UWTableKindAttr : LLVM_AngledEnum<UWTableKindEnum, "uwtableKind">;

let defaultValue = "::mlir::LLVM::IntegerOverflowFlags::none" in
def LLVM_IntegerOverflowFlagsProp
    : NamedEnumPropWithAttrForm<IntegerOverflowFlags, "overflow", LLVM_IntegerOverflowFlagsAttr>;

let defaultValue = "::mlir::LLVM::GEPNoWrapFlags::none" in
def GEPNoWrapFlagsProp : EnumProp<GEPNoWrapFlags>;

#endif // OPGEN_LLVM_ENUMS
