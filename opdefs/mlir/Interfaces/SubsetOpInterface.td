// Ops on a part of a tensor.

#ifndef OPGEN_SUBSET_OP_INTERFACE
#define OPGEN_SUBSET_OP_INTERFACE

include "mlir/IR/OpBase.td"

let description = "An op that reads or replaces a part of a tensor, and compares it with others." in
def SubsetOpInterface : OpInterface<"SubsetOpInterface">, _Verified,
    _Core<[], ["getAccessedHyperrectangularSlice", "operatesOnEquivalentSubset",
               "operatesOnDisjointSubset"]>;

let description = "An op whose one result is a part of its source." in
def SubsetExtractionOpInterface : OpInterface<"SubsetExtractionOpInterface", [SubsetOpInterface]>,
    _Verified, _Core<["getSourceOperand"]>;

let description = "An op that gives its destination with a part replaced by its source." in
def SubsetInsertionOpInterface : OpInterface<"SubsetInsertionOpInterface", [SubsetOpInterface]>,
    _Core<["getSourceOperand", "buildSubsetExtraction", "getValuesNeededToBuildSubsetExtraction"],
          ["getDestinationOperand", "getUpdatedDestination", "isEquivalentSubset"]>;

#endif // OPGEN_SUBSET_OP_INTERFACE
