// The attributes of the `llvm` dialect, but for debug information and metadata.

#ifndef OPGEN_LLVM_ATTRIBUTES
#define OPGEN_LLVM_ATTRIBUTES

include "opgen/dialects/llvm/Enums.td"

class LLVM_Attr<string name, string attrMnemonic, list<Trait> traits = [],
                string baseCppClass = "::mlir::Attribute">
    : AttrDef<LLVM_Dialect, name, traits, baseCppClass> {
  let mnemonic = attrMnemonic;
}

// An attribute that is written as `<key = value, ...>`.
class LLVM_RecordAttr<string name, string mnemonic, string text, dag fields,
                      list<Trait> traits = []> : LLVM_Attr<name, mnemonic, traits> {
  let summary = text;
  let parameters = fields;
  let assemblyFormat = "`<` struct(params) `>`";
}

// Parameters of one type, which may each be left out.
class LLVM_Optional<string type, list<string> names> {
  dag fields = !dag(ins, !listsplat(OptionalParameter<type>, !size(names)), names);
}

//--- Constants ------------------------------------------------------------------------------------

let summary = "The value of `llvm.mlir.undef`" in def LLVM_UndefAttr : LLVM_Attr<"Undef", "undef">;
let summary = "The value of `llvm.mlir.zero`" in def LLVM_ZeroAttr : LLVM_Attr<"Zero", "zero">;
let summary = "The value of `llvm.mlir.poison`" in
def LLVM_PoisonAttr : LLVM_Attr<"Poison", "poison">;

def LLVM_DSOLocalEquivalentAttr : LLVM_Attr<"DSOLocalEquivalent", "dso_local_equivalent"> {
  let summary = "The value of `llvm.dso_local_equivalent`";
  let parameters = (ins "::mlir::FlatSymbolRefAttr":$sym);
  let assemblyFormat = "$sym";
}

def LLVM_BlockTagAttr : LLVM_RecordAttr<"BlockTag", "blocktag",
    "Names a block within its function", (ins "uint32_t":$id)>;

def LLVM_BlockAddressAttr : LLVM_RecordAttr<"BlockAddress", "blockaddress",
    "The address of a tagged block",
    (ins "::mlir::FlatSymbolRefAttr":$function, "BlockTagAttr":$tag)>;

//--- Of functions and their parameters ------------------------------------------------------------

def LLVM_MemoryEffectsAttr : LLVM_RecordAttr<"MemoryEffects", "memory_effects",
    "What a function may do to each kind of memory",
    (ins "ModRefInfo":$other, "ModRefInfo":$argMem, "ModRefInfo":$inaccessibleMem,
         "ModRefInfo":$errnoMem, "ModRefInfo":$targetMem0, "ModRefInfo":$targetMem1)>;

def LLVM_ConstantRangeAttr : LLVM_Attr<"ConstantRange", "constant_range"> {
  let summary = "The integers from `lower` up to `upper`, which is not one of them";
  let description = "It is written `#llvm.constant_range<i32, 0, 16>`, and may wrap around.";
  let parameters = (ins APIntParameter<"">:$lower, APIntParameter<"">:$upper);
  let hasCustomAssemblyFormat = true;
  let genVerifyDecl = true;
}

def LLVM_DereferenceableAttr : LLVM_RecordAttr<"Dereferenceable", "dereferenceable",
    "How many bytes may be read through a pointer",
    (ins "uint64_t":$bytes, DefaultValuedParameter<"bool", "false">:$mayBeNull)>;

def LLVM_VScaleRangeAttr : LLVM_RecordAttr<"VScaleRange", "vscale_range",
    "The values that `vscale` may have",
    (ins "::mlir::IntegerAttr":$minRange, "::mlir::IntegerAttr":$maxRange)>;

def LLVM_VecTypeHintAttr : LLVM_RecordAttr<"VecTypeHint", "vec_type_hint",
    "The type that an OpenCL kernel mostly computes with",
    (ins "::mlir::TypeAttr":$hint, DefaultValuedParameter<"bool", "false">:$is_signed)>;

def WorkgroupAttributionAttr : LLVM_Attr<"WorkgroupAttribution", "mlir.workgroup_attribution"> {
  let summary = "The buffer of a work group that a kernel's argument points at";
  let parameters = (ins "::mlir::IntegerAttr":$num_elements, "::mlir::TypeAttr":$element_type);
  let assemblyFormat = "`<` $num_elements `,` $element_type `>`";
}

//--- Of targets and modules -----------------------------------------------------------------------

def LLVM_AddressSpaceAttr : LLVM_Attr<"AddressSpace", "address_space"> {
  let summary = "One of LLVM's address spaces, as a memory space";
  let parameters = (ins "unsigned":$addressSpace);
  let assemblyFormat = "`<` $addressSpace `>`";
}

def ComdatAttr : LLVM_Attr<"ComdatKind", "comdat"> {
  let summary = "How the linker chooses among copies of a section";
  let parameters = (ins "Comdat":$comdat);
  let assemblyFormat = "$comdat";
}

def LLVM_TargetFeaturesAttr : LLVM_Attr<"TargetFeatures", "target_features"> {
  let summary = "Features of the processor to turn on (`+sve`) or off (`-sve`)";
  let parameters = (ins OptionalArrayRefParameter<"::mlir::StringAttr">:$features);
  let assemblyFormat = "`<` `[` (`]`) : ($features^ `]`)? `>`";
  let genVerifyDecl = true;
}

def LLVM_TargetAttr : LLVM_RecordAttr<"Target", "target", "What to generate code for",
    (ins "::mlir::StringAttr":$triple, "::mlir::StringAttr":$chip,
         OptionalParameter<"TargetFeaturesAttr">:$features)>;

def LLVM_DependentLibrariesAttr : LLVM_Attr<"DependentLibraries", "dependent_libraries"> {
  let summary = "Libraries for the linker to add";
  let parameters = (ins OptionalArrayRefParameter<"::mlir::StringAttr">:$libs);
  let assemblyFormat = "`<` (`>`) : ($libs^ `>`)?";
}

def ModuleFlagAttr : LLVM_Attr<"ModuleFlag", "mlir.module_flag"> {
  let summary = "A flag of the module, and how the linker merges it with others of its key";
  let parameters =
      (ins "ModFlagBehavior":$behavior, "::mlir::StringAttr":$key, "::mlir::Attribute":$value);
  let assemblyFormat = "`<` $behavior `,` $key `,` $value `>`";
  let genVerifyDecl = true;
}

def ModuleFlagCGProfileEntryAttr : LLVM_RecordAttr<"ModuleFlagCGProfileEntry", "cgprofile_entry",
    "How often one function called another",
    !con(LLVM_Optional<"::mlir::FlatSymbolRefAttr", ["from", "to"]>.fields,
        (ins "uint64_t":$count))>;

def ModuleFlagProfileSummaryDetailedAttr : LLVM_RecordAttr<
    "ModuleFlagProfileSummaryDetailed", "profile_summary_detailed", "One percentile of a profile",
    (ins "uint32_t":$cut_off, "uint64_t":$min_count, "uint32_t":$num_counts)>;

def ModuleFlagProfileSummaryAttr : LLVM_RecordAttr<"ModuleFlagProfileSummary", "profile_summary",
    "The totals of a profile",
    (ins "ProfileSummaryFormatKind":$format, "uint64_t":$total_count, "uint64_t":$max_count,
         "uint64_t":$max_internal_count, "uint64_t":$max_function_count, "uint64_t":$num_counts,
         "uint64_t":$num_functions,
         OptionalParameter<"std::optional<uint64_t>">:$is_partial_profile,
         OptionalParameter<"::mlir::FloatAttr">:$partial_profile_ratio,
         ArrayRefParameter<"ModuleFlagProfileSummaryDetailedAttr">:$detailed_summary)>;

#endif // OPGEN_LLVM_ATTRIBUTES
