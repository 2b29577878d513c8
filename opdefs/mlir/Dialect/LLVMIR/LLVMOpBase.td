// The constraints of the bundled `llvm` dialect, and MLIR's classes for the intrinsics of a target.

#ifndef OPGEN_MLIR_LLVM_OP_BASE
#define OPGEN_MLIR_LLVM_OP_BASE

include "mlir/Dialect/LLVMIR/LLVMAttrDefs.td"
include "mlir/Interfaces/CallInterfaces.td"

// Pieces of MLIR's translator, which definitions paste into `llvmBuilder`.
class LLVM_MemOpPatterns {
  code setAlignmentCode = "";
  code setVolatileCode = "";
  code setSyncScopeCode = "";
  code setOrderingCode = "";
  code setNonTemporalMetadataCode = "";
  code setInvariantGroupCode = "";
  code setAccessGroupsMetadataCode = "";
  code setAliasAnalysisMetadataCode = "";
}

// `baseArgs` holds the attributes that the `requires` flags ask for.
class LLVM_IntrOpBase<Dialect dialect, string opName, string enumName, list<int> overloadedResults,
                      list<int> overloadedOperands, list<Trait> traits, int numResults,
                      bit requiresAccessGroup = false, bit requiresAliasAnalysis = false,
                      bit requiresFastmath = false, bit requiresArgAndResultAttrs = false,
                      bit requiresOpBundles = false, list<int> immArgPositions = [],
                      list<string> immArgAttrNames = []>
    : LLVM_OpBase<dialect, opName, traits>, LLVM_MemOpPatterns {
  let results = !if(!eq(numResults, 0), (outs), LLVM_Result);
  dag baseArgs = !con(!if(requiresAccessGroup, LLVM_AccessGroups, (ins)),
                      !if(requiresAliasAnalysis, LLVM_AliasAnalysis, (ins)),
                      !if(requiresArgAndResultAttrs, LLVM_SignatureAttrs, (ins)),
                      !if(requiresOpBundles, LLVM_Bundles, (ins)));

  // Only C++ uses these.
  string llvmEnumName = enumName;
  string baseLlvmBuilder = "";
  string baseLlvmBuilderCoda = "";
  string baseMlirBuilder = "";
  string baseMlirBuilderCoda = "";
  string setRangeRetAttrCode = "";
  string importRangeRetAttrCode = "";
}

foreach name = ["OneResult", "ZeroResult", "VoidResultType", "TerminatorPassthrough"] in
  def LLVM_ # name # OpBuilder : OpBuilder<(ins)>;

#endif // OPGEN_MLIR_LLVM_OP_BASE
