// What stands directly in a module, and the ops that give its addresses.

#ifndef OPGEN_LLVM_GLOBALS
#define OPGEN_LLVM_GLOBALS

include "mlir/Interfaces/FunctionInterfaces.td"
include "opgen/dialects/llvm/ControlFlow.td"

defvar LLVM_SymbolUser = DeclareOpInterfaceMethods<SymbolUserOpInterface>;
defvar LLVM_Visible = (ins DefaultValuedAttr<Visibility, "Visibility::Default">:$visibility_);
defvar LLVM_AddressSpace = DefaultValuedAttr<ConfinedAttr<I32Attr, [IntNonNegative]>, "0">;

// Attributes of one kind, which may each be left out.
class LLVM_Options<Attr kind, list<string> names> {
  dag arguments = !dag(ins, !listsplat(kind, !size(names)), names);
}

def LLVM_LLVMFuncOp : LLVM_Described<"func", "Defines or declares a function", [
    AffineScope, AutomaticAllocationScope, IsolatedFromAbove, DeclareOpInterfaceMethods<Symbol>,
    DeclareOpInterfaceMethods<FunctionOpInterface>, DeclareOpInterfaceMethods<OpAsmOpInterface>]> {
  let description = [{
    It has one result at most. A function with no body is a declaration.

    ```mlir
    llvm.func @printf(!llvm.ptr, ...) -> i32
    llvm.func internal fastcc @twice(%x: i32 {llvm.noundef}) -> i32 attributes {no_inline} {
      %0 = llvm.add %x, %x : i32
      llvm.return %0 : i32
    }
    ```
  }];
  let arguments = !con(
      (ins StrAttr:$sym_name, OptionalAttr<StrAttr>:$sym_visibility,
           TypeAttrOf<LLVM_FunctionType>:$function_type,
           DefaultValuedAttr<LinkageAttr, "Linkage::External">:$linkage),
      LLVM_Convention, LLVM_Visible, LLVM_SignatureAttrs,
      (ins OptionalAttr<UnnamedAddr>:$unnamed_addr, OptionalAttr<SymbolRefAttr>:$comdat,
           OptionalAttr<FlatSymbolRefAttr>:$personality, OptionalAttr<ArrayAttr>:$passthrough,
           OptionalAttr<I64Attr>:$function_entry_count, OptionalAttr<I64Attr>:$alignment,
           OptionalAttr<LLVM_MemoryEffectsAttr>:$memory_effects,
           OptionalAttr<LLVM_VScaleRangeAttr>:$vscale_range,
           OptionalAttr<FramePointerKindAttr>:$frame_pointer,
           OptionalAttr<UWTableKindAttr>:$uwtable_kind,
           OptionalAttr<LLVM_TargetFeaturesAttr>:$target_features,
           OptionalAttr<LLVM_VecTypeHintAttr>:$vec_type_hint,
           OptionalAttr<DenseI32ArrayAttr>:$work_group_size_hint,
           OptionalAttr<DenseI32ArrayAttr>:$reqd_work_group_size,
           OptionalAttr<I32Attr>:$intel_reqd_sub_group_size),
      LLVM_Options<UnitAttr, !listconcat(
          ["dso_local", "convergent", "no_inline", "always_inline", "inline_hint", "no_unwind",
           "will_return", "optimize_none"],
          !foreach(mode, ["streaming", "locally_streaming", "streaming_compatible", "new_za",
                          "in_za", "out_za", "inout_za", "preserves_za"],
                   "arm_" # mode))>.arguments,
      LLVM_Options<OptionalAttr<BoolAttr>,
                   ["no_infs_fp_math", "no_nans_fp_math", "no_signed_zeros_fp_math"]>.arguments,
      LLVM_Options<OptionalAttr<StrAttr>, [
          "garbageCollector", "section", "target_cpu", "tune_cpu", "reciprocal_estimates",
          "prefer_vector_width", "denormal_fp_math", "denormal_fp_math_f32", "fp_contract",
          "instrument_function_entry", "instrument_function_exit"]>.arguments);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
  let hasRegionVerifier = true;
}

class LLVM_InitializedOp<string name, string text> : LLVM_Described<"mlir." # name, text, [
    IsolatedFromAbove, NoRegionArguments, SingleBlockImplicitTerminator<"ReturnOp">, Symbol]> {
  dag placement = !con((ins StrAttr:$sym_name, LinkageAttr:$linkage, UnitAttr:$dso_local,
                            UnitAttr:$thread_local_, OptionalAttr<UnnamedAddr>:$unnamed_addr),
                       LLVM_Visible);
  let hasCustomAssemblyFormat = true;
  let hasVerifier = true;
  let hasRegionVerifier = true;
}

def LLVM_GlobalOp : LLVM_InitializedOp<"global", "Defines or declares a global variable"> {
  let description = [{
    Its first value is an attribute, or what its region returns. With neither, an external global is
    defined elsewhere and any other starts undefined.

    ```mlir
    llvm.mlir.global private constant @greeting("hello\00")
    llvm.mlir.global internal @cursor() : !llvm.ptr {
      %0 = llvm.mlir.addressof @greeting : !llvm.ptr
      llvm.return %0 : !llvm.ptr
    }
    ```
  }];
  let arguments = !con(
      (ins TypeAttr:$global_type), placement,
      (ins UnitAttr:$constant, UnitAttr:$externally_initialized, OptionalAttr<AnyAttr>:$value,
           OptionalAttr<I64Attr>:$alignment, LLVM_AddressSpace:$addr_space,
           OptionalAttr<StrAttr>:$section, OptionalAttr<SymbolRefAttr>:$comdat,
           OptionalAttr<DIGlobalVariableExpressionArrayAttr>:$dbg_exprs,
           OptionalAttr<ArrayAttr>:$target_specific_attrs));
  let regions = (region AnyRegion:$initializer);
}

def LLVM_AliasOp : LLVM_InitializedOp<"alias", "Names the address that its region returns"> {
  let arguments = !con((ins TypeAttr:$alias_type), placement);
  let regions = (region SizedRegion<1>:$initializer);
}

def LLVM_IFuncOp : LLVM_Described<"mlir.ifunc", "A function that a resolver chooses at load time",
                                  [IsolatedFromAbove, Symbol, LLVM_SymbolUser]> {
  let arguments = !con(
      (ins SymbolNameAttr:$sym_name, TypeAttr:$i_func_type, FlatSymbolRefAttr:$resolver,
           TypeAttr:$resolver_type, LinkageAttr:$linkage, UnitAttr:$dso_local,
           LLVM_AddressSpace:$address_space,
           DefaultValuedAttr<UnnamedAddr, "UnnamedAddr::None">:$unnamed_addr), LLVM_Visible);
  let assemblyFormat = [{
    custom<LLVMLinkage>($linkage) ($visibility_^)? ($unnamed_addr^)? $sym_name
    `:` $i_func_type `,` $resolver_type $resolver attr-dict
  }];
  let hasVerifier = true;
}

class LLVM_StructorsOp<string kind, string text>
    : LLVM_Described<"mlir.global_" # kind, text, [LLVM_SymbolUser]> {
  let description = "Each has a priority, and a global that it goes with or `#llvm.zero`.";
  let arguments = !con(!dag(ins, [FlatSymbolRefArrayAttr], [kind]),
                       (ins I32ArrayAttr:$priorities, ArrayAttr:$data));
  let assemblyFormat =
      "`" # kind # "` `=` $" # kind
          # " `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict";
  let hasVerifier = true;
}

def LLVM_GlobalCtorsOp : LLVM_StructorsOp<"ctors", "Functions to run when the module is loaded">;
def LLVM_GlobalDtorsOp : LLVM_StructorsOp<"dtors", "Functions to run when the module is unloaded">;

def LLVM_ComdatOp : LLVM_Described<"comdat", "Holds comdat selectors",
                                   [NoTerminator, NoRegionArguments, SymbolTable, Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$sym_name $body attr-dict";
  let hasRegionVerifier = true;
}

def LLVM_ComdatSelectorOp : LLVM_Described<
    "comdat_selector", "Says how the linker chooses among copies of a section", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, Comdat:$comdat);
  let assemblyFormat = "$sym_name $comdat attr-dict";
}

let hasVerifier = true in {
  def LLVM_LinkerOptionsOp : LLVM_Described<"linker_options", "Arguments for the linker"> {
    let arguments = (ins StrArrayAttr:$options);
    let assemblyFormat = "$options attr-dict";
  }

  def LLVM_ModuleFlagsOp : LLVM_Described<"module_flags", "Sets flags of the module"> {
    let arguments = (ins ArrayAttr:$flags);
    let assemblyFormat = "$flags attr-dict";
  }
}

//--- Addresses ------------------------------------------------------------------------------------

class LLVM_AddressOp<string mnemonic, string text, Attr kind, string name>
    : LLVM_Described<mnemonic, text, [Pure, ConstantLike, LLVM_SymbolUser]> {
  let arguments = !dag(ins, [kind], [name]);
  let results = (outs LLVM_AnyPointer:$res);
  let assemblyFormat = "$" # name # " attr-dict `:` qualified(type($res))";
  let hasFolder = true;
}

def LLVM_AddressOfOp : LLVM_AddressOp<"mlir.addressof",
    "The address of a global, a function or an alias", FlatSymbolRefAttr, "global_name">;

def LLVM_DSOLocalEquivalentOp : LLVM_AddressOp<"dso_local_equivalent",
    "An address in this library that acts as a function", FlatSymbolRefAttr, "function_name">;

def LLVM_BlockAddressOp : LLVM_AddressOp<"blockaddress",
    "The address of a block, for `llvm.indirectbr`", LLVM_BlockAddressAttr, "block_addr">;

#endif // OPGEN_LLVM_GLOBALS
