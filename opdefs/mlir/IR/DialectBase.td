// The class of dialects.

#ifndef OPGEN_DIALECT_BASE
#define OPGEN_DIALECT_BASE

include "mlir/IR/Utils.td"

class Dialect {
  // The prefix of the dialect's ops, types and attributes in IR text.
  string name = ?;
  string summary = ?;
  string description = ?;

  // Predicates and parameter types name the dialect's definitions through this namespace.
  string cppNamespace = name;
  list<string> dependentDialects = [];

  // Attributes, prefixed with the dialect's name, that any op may carry.
  dag discardableAttrs = (ins);

  // Whether the dialect checks its prefixed attributes on ops, region arguments and results.
  bit hasOperationAttrVerify = false;
  bit hasRegionArgAttrVerify = false;
  bit hasRegionResultAttrVerify = false;

  bit useDefaultAttributePrinterParser = false;
  bit useDefaultTypePrinterParser = false;
  bit usePropertiesForAttributes = true;

  // Only C++ uses these.
  code extraClassDeclaration = "";
  bit hasCanonicalizer = false;
  bit hasConstantMaterializer = false;
  bit hasNonDefaultDestructor = false;
  bit hasOperationInterfaceFallback = false;
  bit isExtensible = false;
}

#endif // OPGEN_DIALECT_BASE
