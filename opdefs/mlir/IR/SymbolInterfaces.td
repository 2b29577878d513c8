// Symbols: ops that are referred to by name, as `@name`.

#ifndef OPGEN_SYMBOL_INTERFACES
#define OPGEN_SYMBOL_INTERFACES

include "mlir/IR/OpBase.td"

// The op's one block holds symbols, whose names are all different.
def SymbolTable : NativeOpTrait<"SymbolTable">;

let description = "An op that defines the symbol named by its `sym_name` attribute." in
def Symbol : OpInterface<"SymbolOpInterface">, _Verified,
    _Core<[], ["getNameAttr", "setName", "getVisibility", "setVisibility", "isNested", "isPrivate",
               "isPublic", "setNested", "setPrivate", "setPublic", "getSymbolUses",
               "symbolKnownUseEmpty", "replaceAllSymbolUses", "isOptionalSymbol",
               "canDiscardOnUseEmpty", "isDeclaration"]>;

let description = "An op that checks the symbols it refers to, once their tables are verified." in
def SymbolUserOpInterface : OpInterface<"SymbolUserOpInterface">, _Core<["verifySymbolUses"]>;

let description = "An attribute that checks the symbols it refers to." in
def SymbolUserAttrInterface : AttrInterface<"SymbolUserAttrInterface">, _Core<["verifySymbolUses"]>;

#endif // OPGEN_SYMBOL_INTERFACES
