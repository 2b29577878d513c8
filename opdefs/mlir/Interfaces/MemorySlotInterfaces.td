// Slots: pieces of memory that each hold one value, and whose every use is known.

#ifndef OPGEN_MEMORY_SLOT_INTERFACES
#define OPGEN_MEMORY_SLOT_INTERFACES

include "mlir/IR/OpBase.td"

//--- Replacing a slot with SSA values -------------------------------------------------------------

let description = "An op that allocates slots which values can replace." in
def PromotableAllocationOpInterface : OpInterface<"PromotableAllocationOpInterface">,
    _Core<["getPromotableSlots", "getDefaultValue", "handleBlockArgument",
           "handlePromotionComplete"]>;

let description = "An op that loads from a slot or stores to it." in
def PromotableMemOpInterface : OpInterface<"PromotableMemOpInterface">,
    _Core<["loadsFrom", "storesTo", "getStored", "canUsesBeRemoved", "removeBlockingUses"]>;

let description = "An op that uses a slot's address in another way, and can do without it." in
def PromotableOpInterface : OpInterface<"PromotableOpInterface">,
    _Core<["canUsesBeRemoved", "removeBlockingUses"],
          ["requiresReplacedValues", "visitReplacedValues"]>;

//--- Splitting a slot into one for each element ---------------------------------------------------

let description = "An aggregate type whose elements have constant indices." in
def DestructurableTypeInterface : TypeInterface<"DestructurableTypeInterface">,
    _Core<["getSubelementIndexMap", "getTypeAtIndex"]>;

let description = "An op that allocates slots which can be split." in
def DestructurableAllocationOpInterface : OpInterface<"DestructurableAllocationOpInterface">,
    _Core<["getDestructurableSlots", "destructure", "handleDestructuringComplete"]>;

let description = "An op that reaches into a slot, and can use its parts instead." in
def DestructurableAccessorOpInterface : OpInterface<"DestructurableAccessorOpInterface">,
    _Core<["canRewire", "rewire"]>;

let description = "An op that says whether it stays within a slot and respects its type." in
def SafeMemorySlotAccessOpInterface : OpInterface<"SafeMemorySlotAccessOpInterface">,
    _Core<["ensureOnlySafeAccesses"]>;

#endif // OPGEN_MEMORY_SLOT_INTERFACES
