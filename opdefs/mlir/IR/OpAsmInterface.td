// Interfaces through which definitions choose the names that the printer uses.

#ifndef OPGEN_OP_ASM_INTERFACE
#define OPGEN_OP_ASM_INTERFACE

include "mlir/IR/OpBase.td"

let description = "Names an op's results, blocks and block arguments, and its default dialect." in
def OpAsmOpInterface : OpInterface<"OpAsmOpInterface">,
    _Core<[], ["getAsmResultNames", "getAsmBlockArgumentNames", "getAsmBlockNames",
               "getDefaultDialect"]>;

let description = "Suggests an alias for a type, and a name for its values." in
def OpAsmTypeInterface : TypeInterface<"OpAsmTypeInterface">, _Core<[], ["getAsmName", "getAlias"]>;

let description = "Suggests an alias for an attribute." in
def OpAsmAttrInterface : AttrInterface<"OpAsmAttrInterface">, _Core<[], ["getAlias"]>;

// A parameter that names an entry in the resource section of a file.
class ResourceHandleParameter<string handleType, string desc = "">
    : AttrOrTypeParameter<handleType, desc> {
  let parser = "$_parser.parseResourceHandle<" # handleType # ">()";
  let printer = "$_printer.printResourceHandle($_self)";
}

#endif // OPGEN_OP_ASM_INTERFACE
