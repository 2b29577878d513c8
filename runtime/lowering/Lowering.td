// The standard lowerings. The build script defines HAS_NAME for each dialect whose cargo feature is on.

include "mlir/Pass/PassBase.td"

class Flag<string name, string flag, string help, string default = "false">
    : Option<name, flag, "bool", default, help>;

def BarePointers : Flag<"barePointers", "use-bare-ptr-memref-call-conv", "Pass a memref as one pointer">;

// Taken so that one of MLIR's pipelines can be copied.
def Rollback : Flag<"rollback", "allow-pattern-rollback",
    "Changes nothing, since a pattern that fails is always undone", "true">;

#ifdef HAS_AFFINE
def ExpandStridedMetadata : Pass<"expand-strided-metadata"> {
  let summary = "Compute the offsets, sizes and strides of memref views";
  let description = [{
    Each `memref.subview`, `expand_shape` and `collapse_shape` becomes a `reinterpret_cast` of a buffer.
  }];
  let dependentDialects = ["affine::AffineDialect"];
}

#ifdef HAS_SCF
def LowerAffine : Pass<"lower-affine"> {
  let summary = "Lower affine to scf, memref and arith";
  let description = [{
    The vector loads and stores become those of `vector`, which is not bundled. So they need a context that has that
    dialect, or allows unregistered ones.
  }];
  let dependentDialects = ["arith::ArithDialect", "memref::MemRefDialect", "scf::SCFDialect"];
}
#endif // HAS_SCF
#endif // HAS_AFFINE

#ifdef HAS_SCF
def ScfToCf : Pass<"convert-scf-to-cf"> {
  let summary = "Turn structured control flow into branches";
  let description = "A parallel loop runs in order.";
  let options = [Rollback];
  let dependentDialects = ["cf::ControlFlowDialect"];
}
#endif

#ifdef HAS_LLVM
class ToLlvm<string flag, string what, list<Option> own = [], string anchor = ""> : Pass<flag, anchor> {
  let summary = what;
  let options = !listconcat([
    Option<"indexBitwidth", "index-bitwidth", "unsigned", "0", "The bits of index, or 0 for the data layout's">,
  ], own);
  let dependentDialects = ["LLVM::LLVMDialect"];
}

// A lowering that may add symbols.
class ModuleToLlvm<string flag, string what, list<Option> own = []> : ToLlvm<flag, what, own, "ModuleOp">;

def ConvertToLlvm : ModuleToLlvm<"convert-to-llvm", "Lower every dialect that can be to llvm", [
  ListOption<"filterDialects", "filter-dialects", "std::string", "Lower only these">,
  BarePointers,
  Flag<"dynamic", "dynamic", "Changes nothing, since no attribute configures a lowering">,
  Rollback,
]>;

#ifdef HAS_ARITH
def ConvertArithToLlvm : ToLlvm<"convert-arith-to-llvm", "Lower arith to llvm">;
#endif

#ifdef HAS_CF
def ConvertCfToLlvm : ModuleToLlvm<"convert-cf-to-llvm", "Lower cf to llvm">;
#endif

#ifdef HAS_COMPLEX
def ConvertComplexToLlvm : ToLlvm<"convert-complex-to-llvm", "Lower complex to llvm", [
  Option<"range", "complex-range", "ComplexRange", "ComplexRange::Improved",
         "How to divide: improved, or basic, which may overflow", [{::llvm::cl::values(
    clEnumValN(ComplexRange::Improved, "improved", "By Smith's method, which overflows only if the quotient does"),
    clEnumValN(ComplexRange::Basic, "basic", "By the plain formula, which squares the divisor and so may overflow"),
    clEnumValN(ComplexRange::None, "none", "The same as basic"))}]>,
]>;
#endif

#ifdef HAS_FUNC
def ConvertFuncToLlvm : ModuleToLlvm<"convert-func-to-llvm", "Lower func to llvm", [BarePointers]>;
#endif

#ifdef HAS_INDEX
def ConvertIndexToLlvm : ToLlvm<"convert-index-to-llvm", "Lower index to llvm">;
#endif

#ifdef HAS_MATH
def ConvertMathToLlvm : ToLlvm<"convert-math-to-llvm", "Lower math to llvm", [
  Flag<"approximateLog1p", "approximate-log1p", "If false, leave math.log1p as it is", "true">,
]>;
#endif

#ifdef HAS_MEMREF
def FinalizeMemRefToLlvm : ModuleToLlvm<"finalize-memref-to-llvm", "Lower memref to llvm", [
  Flag<"aligned", "use-aligned-alloc", "Call aligned_alloc, and not malloc with room to spare">,
  Flag<"generic", "use-generic-functions", "Allocate and free through functions that the program defines">,
]>;
#endif

#ifdef HAS_OMP
def ConvertOpenMpToLlvm
    : ModuleToLlvm<"convert-openmp-to-llvm", "Give omp LLVM's types, and lower the code around it">;

#ifdef HAS_SCF
def ScfToOpenMp : Pass<"convert-scf-to-openmp"> {
  let summary = "Share parallel loops out among OpenMP's threads";
  let description = [{
    Each `scf.parallel` becomes an `omp.wsloop` in an `omp.parallel`. A reduction must be a sum, a product, a bitwise
    op, a minimum or a maximum, since each thread starts from its identity.
  }];
  let options = [
    Option<"numThreads", "num-threads", "unsigned", "0", "The size of each team, or 0 to leave it to the runtime">,
  ];
  let dependentDialects = ["LLVM::LLVMDialect", "omp::OpenMPDialect"];
}
#endif // HAS_SCF
#endif // HAS_OMP

#ifdef HAS_UB
def ConvertUbToLlvm : ToLlvm<"convert-ub-to-llvm", "Lower ub to llvm">;
#endif
#endif // HAS_LLVM
