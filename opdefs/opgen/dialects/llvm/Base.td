// What the ops of the `llvm` dialect are made from.

#ifndef OPGEN_LLVM_BASE
#define OPGEN_LLVM_BASE

include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "opgen/dialects/llvm/DebugInfo.td"
include "opgen/dialects/llvm/Types.td"

class LLVM_OpBase<Dialect dialect, string mnemonic, list<Trait> traits = []>
    : Op<dialect, mnemonic, traits> {
  // For MLIR's translator and importer, which are C++.
  string llvmBuilder = "";
  string mlirBuilder = "";
  list<int> llvmArgIndices = [];
}

class LLVM_Op<string mnemonic, list<Trait> traits = []>
    : LLVM_OpBase<LLVM_Dialect, mnemonic, traits>;

class LLVM_Described<string mnemonic, string text, list<Trait> traits = []>
    : LLVM_Op<mnemonic, traits> {
  let summary = text;
}

//--- Interfaces -----------------------------------------------------------------------------------

class LLVM_OpInterface<string name, string text> : OpInterface<name> {
  let cppNamespace = "::mlir::LLVM";
  let description = text;
}

def FastmathFlagsInterface
    : LLVM_OpInterface<"FastmathFlagsInterface", "An op with the attribute `fastmathFlags`."> {
  let methods = [RustMethod<"What the op may assume of floats.",
                            "fn fastmath(&self, cx: &Context) -> FastmathFlags", [{
    let flags = self.as_operation().attribute(cx, "fastmathFlags");
    let flags = flags.and_then(|flags| flags.cast::<FastmathFlagsAttr>(cx));
    flags.map_or(FastmathFlags::NONE, |flags| flags.value(cx))
  }]>];
}

def AccessGroupOpInterface
    : LLVM_OpInterface<"AccessGroupOpInterface", "An op that may have `access_groups`.">;

def AliasAnalysisOpInterface : LLVM_OpInterface<"AliasAnalysisOpInterface",
    "An op that may have `alias_scopes`, `noalias_scopes` and `tbaa`.">;

def DereferenceableOpInterface : LLVM_OpInterface<"DereferenceableOpInterface",
    "An op that may say how many bytes its result points at.">, RustVerifier<[{
  let op = this.as_operation();
  let is_pointer = matches!(op.results(cx), [result] if result.ty(cx).is::<LLVMPointerType>(cx));
  if !is_pointer && op.attribute(cx, "dereferenceable").is_some() {
    return Err(op.error(cx, "expected op to return a single LLVM pointer type"));
  }
  Ok(())
}]>;

defvar LLVM_Access = [AccessGroupOpInterface, AliasAnalysisOpInterface];
defvar LLVM_OwnEffects = DeclareOpInterfaceMethods<MemoryEffectsOpInterface>;

//--- Arguments that many ops have -----------------------------------------------------------------

defvar LLVM_Fastmath =
    (ins DefaultValuedAttr<LLVM_FastmathFlagsAttr, "FastmathFlags::none">:$fastmathFlags);

defvar LLVM_AccessGroups = (ins OptionalAttr<LLVM_AccessGroupArrayAttr>:$access_groups);
defvar LLVM_AliasAnalysis = (ins OptionalAttr<LLVM_AliasScopeArrayAttr>:$alias_scopes,
                                 OptionalAttr<LLVM_AliasScopeArrayAttr>:$noalias_scopes,
                                 OptionalAttr<LLVM_TBAATagArrayAttr>:$tbaa);
defvar LLVM_Aliasing = !con(LLVM_AccessGroups, LLVM_AliasAnalysis);

defvar LLVM_SignatureAttrs = (ins OptionalAttr<DictArrayAttr>:$arg_attrs,
                                  OptionalAttr<DictArrayAttr>:$res_attrs);

// Tagged lists of further operands: `["deopt"(%a, %b : i32, i32)]`.
defvar LLVM_Bundles = (ins VariadicOfVariadic<LLVM_Type, "op_bundle_sizes">:$op_bundle_operands,
                           DenseI32ArrayAttr:$op_bundle_sizes,
                           OptionalAttr<ArrayAttr>:$op_bundle_tags);

//--- Intrinsics -----------------------------------------------------------------------------------

// The op `llvm.intr.name`. Without a `format` it has only the generic form.
class LLVM_Intrinsic<string name, string text, list<Trait> traits, dag inputs, dag outputs,
                     string format = ""> : LLVM_Described<"intr." # name, text, traits> {
  let arguments = inputs;
  let results = outputs;
  let assemblyFormat = !if(!empty(format), ?, format);
}

defvar LLVM_Result = (outs LLVM_Type:$res);
defvar LLVM_Signature = " attr-dict `:` functional-type(operands, results)";
defvar LLVM_AsCall = !strconcat("`(` operands `)`", LLVM_Signature);

#endif // OPGEN_LLVM_BASE
