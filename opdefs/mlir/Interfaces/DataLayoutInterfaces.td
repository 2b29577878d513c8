// The sizes and alignments of types, and other facts about a target.

#ifndef OPGEN_DATA_LAYOUT_INTERFACES
#define OPGEN_DATA_LAYOUT_INTERFACES

include "mlir/IR/OpBase.td"

let description = "An attribute in which values can be looked up by a type or a string." in
def DLTIQueryInterface : AttrInterface<"DLTIQueryInterface">, _Core<["query"]>;

let description = "One fact about a target: a key, which is a type or a string, and a value." in
def DataLayoutEntryInterface : AttrInterface<"DataLayoutEntryInterface">,
    _Core<["getKey", "getValue"], ["verifyEntry"]>;

// What a layout can say that is not about a type.
defvar _LayoutFacts = ["Endianness", "ManglingMode", "StackAlignment", "FunctionPointerAlignment",
                       "LegalIntWidths", "DefaultMemorySpace", "AllocaMemorySpace",
                       "ProgramMemorySpace", "GlobalMemorySpace"];

let description = "The entries that make up a data layout." in
def DataLayoutSpecInterface : AttrInterface<"DataLayoutSpecInterface", [DLTIQueryInterface]>,
    _Core<["getEntries", "combineWith"] # !foreach(fact, _LayoutFacts, "get" # fact # "Identifier"),
          ["getSpecForType", "getSpecForIdentifier", "verifySpec"]>;

let description = "The entries that describe one device." in
def TargetDeviceSpecInterface : AttrInterface<"TargetDeviceSpecInterface", [DLTIQueryInterface]>,
    _Core<["getEntries"], ["getSpecForIdentifier", "verifyEntry"]>;

let description = "The devices of a system, by name." in
def TargetSystemSpecInterface : AttrInterface<"TargetSystemSpecInterface", [DLTIQueryInterface]>,
    _Core<["getEntries", "getDeviceSpecForDeviceID"], ["verifySpec"]>;

let description = "An op within which a data layout holds.",
    dependentTraits = [IsolatedFromAbove] in
def DataLayoutOpInterface : OpInterface<"DataLayoutOpInterface">, _Verified,
    _Core<["getDataLayoutSpec", "getTargetSystemSpec"],
          ["getTypeSize", "getTypeSizeInBits", "getTypeABIAlignment", "getTypePreferredAlignment",
           "getIndexBitwidth", "getDevicePropertyValue"]
              # !foreach(fact, _LayoutFacts, "get" # fact)>;

let description = "A type that works out its size and alignment from a data layout." in
def DataLayoutTypeInterface : TypeInterface<"DataLayoutTypeInterface">,
    _Core<["getTypeSizeInBits", "getABIAlignment"],
          ["getTypeSize", "getPreferredAlignment", "getIndexBitwidth", "areCompatible",
           "verifyEntries"]>;

#endif // OPGEN_DATA_LAYOUT_INTERFACES
