// The `dlti` dialect.

#ifndef OPGEN_DLTI
#define OPGEN_DLTI

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def DLTI_Dialect : Dialect {
  let name = "dlti";
  let cppNamespace = "::mlir";
  let summary = "The layout of data, and other facts about the target";
  let hasOperationAttrVerify = true;
  let useDefaultAttributePrinterParser = true;
}

class DLTI_Attr<string name, string attrMnemonic, string text> : AttrDef<DLTI_Dialect, name> {
  let mnemonic = attrMnemonic;
  let summary = text;
}

def DLTI_DataLayoutEntryAttr
    : DLTI_Attr<"DataLayoutEntry", "dl_entry", "A value under a key, which is a type or a string"> {
  let parameters = (ins "::mlir::Attribute":$key, "::mlir::Attribute":$value);
  let hasCustomAssemblyFormat = true;
}

// It is written `<key = value, ...>`, and no key comes twice.
class DLTI_TableAttr<string name, string mnemonic, string text> : DLTI_Attr<name, mnemonic, text> {
  let parameters = (ins ArrayRefParameter<"DataLayoutEntryAttr">:$entries);
  let hasCustomAssemblyFormat = true;
  let genVerifyDecl = true;
}

def DLTI_DataLayoutSpecAttr
    : DLTI_TableAttr<"DataLayoutSpec", "dl_spec", "The sizes and alignments of types"> {
  let description = [{
    As the attribute `dlti.dl_spec`, it holds for all that is inside its op. Numbers are in bits.

    ```mlir
    module attributes {dlti.dl_spec = #dlti.dl_spec<
      index = 32, i64 = dense<64> : vector<2xi64>, "dlti.endianness" = "little">} {}
    ```
  }];
}

def DLTI_MapAttr : DLTI_TableAttr<"Map", "map", "Any facts, by their keys">;

def DLTI_TargetDeviceSpecAttr
    : DLTI_TableAttr<"TargetDeviceSpec", "target_device_spec", "Facts about one device, by name">;

def DLTI_TargetSystemSpecAttr
    : DLTI_TableAttr<"TargetSystemSpec", "target_system_spec", "The devices of a system, by name">;

def DLTI_FunctionPointerAlignmentAttr : DLTI_Attr<
    "FunctionPointerAlignment", "function_pointer_alignment",
    "The alignment of a function's address"> {
  let parameters = (ins "uint64_t":$alignment, "bool":$function_dependent);
  let assemblyFormat = "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`";
}

#endif // OPGEN_DLTI
