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
  list<list<int>> overloads = [overloadedResults, overloadedOperands];
  list<int> immediatePositions = immArgPositions;
  list<string> immediateNames = immArgAttrNames;
  bit takesFastmath = requiresFastmath;
  string baseLlvmBuilder = "";
  string baseLlvmBuilderCoda = "";
  string baseMlirBuilder = "";
  string baseMlirBuilderCoda = "";
  string setRangeRetAttrCode = "";
  string importRangeRetAttrCode = "";
}

class LLVM_IntrOp<string mnem, list<int> overloadedResults, list<int> overloadedOperands,
                  list<Trait> traits, int numResults, bit requiresAccessGroup = false,
                  bit requiresAliasAnalysis = false, bit requiresFastmath = false,
                  bit requiresArgAndResultAttrs = false, bit requiresOpBundles = false,
                  list<int> immArgPositions = [], list<string> immArgAttrNames = []>
    : LLVM_IntrOpBase<LLVM_Dialect, "intr." # mnem, !subst(".", "_", mnem), overloadedResults,
                      overloadedOperands, traits, numResults, requiresAccessGroup,
                      requiresAliasAnalysis, requiresFastmath, requiresArgAndResultAttrs,
                      requiresOpBundles, immArgPositions, immArgAttrNames>;

class LLVM_ZeroResultIntrOp<string mnem, list<int> overloadedOperands = [], list<Trait> traits = [],
                            bit requiresAccessGroup = false, bit requiresAliasAnalysis = false,
                            bit requiresArgAndResultAttrs = false, bit requiresOpBundles = false,
                            list<int> immArgPositions = [], list<string> immArgAttrNames = []>
    : LLVM_IntrOp<mnem, [], overloadedOperands, traits, 0, requiresAccessGroup,
                  requiresAliasAnalysis, false, requiresArgAndResultAttrs, requiresOpBundles,
                  immArgPositions, immArgAttrNames>;

class LLVM_OneResultIntrOp<string mnem, list<int> overloadedResults = [],
                           list<int> overloadedOperands = [], list<Trait> traits = [],
                           bit requiresFastmath = false, bit requiresArgAndResultAttrs = false,
                           list<int> immArgPositions = [], list<string> immArgAttrNames = []>
    : LLVM_IntrOp<mnem, overloadedResults, overloadedOperands, traits, 1, false, false,
                  requiresFastmath, requiresArgAndResultAttrs, false, immArgPositions,
                  immArgAttrNames>;

// Its one result is a struct of the two.
class LLVM_TwoResultIntrOp<string mnem, list<int> overloadedResults = [],
                           list<int> overloadedOperands = [], list<Trait> traits = [],
                           bit requiresFastmath = false, list<int> immArgPositions = [],
                           list<string> immArgAttrNames = []>
    : LLVM_IntrOp<mnem, overloadedResults, overloadedOperands, traits, 2, false, false,
                  requiresFastmath, false, false, immArgPositions, immArgAttrNames>;

class LLVM_MemAccessOpBase<string mnemonic, list<Trait> traits = []>
    : LLVM_Op<mnemonic, !listconcat(LLVM_Access, traits)>, LLVM_MemOpPatterns {
  dag aliasAttrs = LLVM_Aliasing;
}

class _LLVM_Where<Type type, string class_, string test, string negation = "">
    : Type<And<[type.predicate,
                CPred<negation # "::llvm::cast<::mlir::LLVM::" # class_ # ">($_self)." # test>]>>;
def LLVM_OpaqueStruct : _LLVM_Where<LLVM_AnyStruct, "LLVMStructType", "isOpaque()">;
def LLVM_NonLoadableTargetExtType
    : _LLVM_Where<LLVM_AnyTargetExt, "LLVMTargetExtType", "supportsMemOps()", negation = "!">;

foreach name = ["OneResult", "ZeroResult", "VoidResultType", "TerminatorPassthrough"] in
  def LLVM_ # name # OpBuilder : OpBuilder<(ins)>;

#endif // OPGEN_MLIR_LLVM_OP_BASE
