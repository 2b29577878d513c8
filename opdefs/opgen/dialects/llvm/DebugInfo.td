// Debug information. A scope reaches an op as the metadata of a fused location.

#ifndef OPGEN_LLVM_DEBUG_INFO
#define OPGEN_LLVM_DEBUG_INFO

include "opgen/dialects/llvm/Dwarf.td"
include "opgen/dialects/llvm/Metadata.td"

let cppNamespace = "::mlir::LLVM" in {
  def LLVM_DIEmissionKind : I64EnumAttr<"DIEmissionKind", "LLVM debug emission kind",
      LLVM_Cases<["None", "Full", "LineTablesOnly", "DebugDirectivesOnly"]>.cases>;

  def LLVM_DINameTableKind : I64EnumAttr<"DINameTableKind", "LLVM debug name table kind",
      LLVM_Cases<["Default", "GNU", "None", "Apple"]>.cases>;

  defvar LLVM_DIAccess = LLVM_Bits<["Private", "Protected"]>.cases;

  let printBitEnumPrimaryGroups = true, printBitEnumQuoted = true in {
    def DIFlags : I32BitEnum<"DIFlags", "LLVM DI flags", !listconcat(
        [I32BitEnumCaseNone<"Zero">], LLVM_DIAccess, [BitEnumCaseGroup<"Public", LLVM_DIAccess>],
        LLVM_Bits<["FwdDecl", "AppleBlock", "ReservedBit4", "Virtual", "Artificial", "Explicit",
                   "Prototyped", "ObjcClassComplete", "ObjectPointer", "Vector", "StaticMember",
                   "LValueReference", "RValueReference", "ExportSymbols"], 2>.cases,
        // MLIR gives the three kinds of inheritance one bit, and writes them all.
        !foreach(kind, ["Single", "Multiple", "Virtual"],
            I32BitEnumCaseBit<kind # "Inheritance", 16>),
        LLVM_Bits<["IntroducedVirtual", "BitField", "NoReturn"], 18>.cases,
        LLVM_Bits<["TypePassByValue", "TypePassByReference", "EnumClass", "Thunk", "NonTrivial",
                   "BigEndian", "LittleEndian", "AllCallsDescribed"], 22>.cases)>,
        Allow<["enum-case-value"]>;

    def DISubprogramFlags : I32BitEnum<"DISubprogramFlags", "LLVM DISubprogram flags", !listconcat(
        LLVM_Bits<["Virtual", "PureVirtual", "LocalToUnit", "Definition", "Optimized", "Pure",
                   "Elemental", "Recursive", "MainSubprogram", "Deleted"]>.cases,
        LLVM_Bits<["ObjCDirect"], 11>.cases)>;
  }
}

def LLVM_DINode : LLVM_Family<"DINodeAttr", "Any node of debug information.">;
def LLVM_DIScope : LLVM_Family<"DIScopeAttr", "A node that declarations may be in.">;
def LLVM_DILocalScope : LLVM_Family<"DILocalScopeAttr", "A function, or a block in one.">;
def LLVM_DIType : LLVM_Family<"DITypeAttr", "A type of the source language.">;
def LLVM_DIVariable : LLVM_Family<"DIVariableAttr", "A local or a global variable.">;

defvar LLVM_IsScope = [LLVM_DINode, LLVM_DIScope];
defvar LLVM_IsLocalScope = [LLVM_DINode, LLVM_DIScope, LLVM_DILocalScope];
defvar LLVM_IsType = [LLVM_DINode, LLVM_DIType];
defvar LLVM_IsVariable = [LLVM_DINode, LLVM_DIVariable];

def LLVM_DIText : OptionalParameter<"::mlir::StringAttr">;
def LLVM_DINumber : OptionalParameter<"uint32_t">;
def LLVM_DISize : OptionalParameter<"uint64_t">;
def LLVM_DIFlag : OptionalParameter<"bool">;
def LLVM_DIInFile : OptionalParameter<"DIFileAttr">;
def LLVM_DIInScope : OptionalParameter<"DIScopeAttr">;
def LLVM_DIOfType : OptionalParameter<"DITypeAttr">;
def LLVM_DINodes : OptionalArrayRefParameter<"DINodeAttr">;
def LLVM_DIComputed : OptionalParameter<"DIExpressionAttr">;
def LLVM_DITagParameter : OptionalParameter<"std::optional<DwarfTag>">;
def LLVM_DIEncodingParameter : OptionalParameter<"std::optional<DwarfEncoding>">;

// Attributes cannot form a cycle. So a node that is part of one has a `recId`, and inside it a node
// with the same `recId` and `isRecSelf` stands for it.
defvar LLVM_DIRecursion =
    (ins OptionalParameter<"::mlir::DistinctAttr">:$recId, LLVM_DIFlag:$isRecSelf);

//--- Expressions ----------------------------------------------------------------------------------

def LLVM_DIExpressionElemAttr : LLVM_Attr<"DIExpressionElem", "di_expression_elem"> {
  let summary = "One step of a DWARF expression, such as `DW_OP_plus_uconst(16)`";
  let parameters = (ins "DwarfOperation":$opcode, OptionalArrayRefParameter<"uint64_t">:$arguments);
  let hasCustomAssemblyFormat = true;
}

def LLVM_DIExpressionAttr : LLVM_Attr<"DIExpression", "di_expression"> {
  let summary = "How a debugger computes a value or its address";
  let parameters = (ins OptionalArrayRefParameter<"DIExpressionElemAttr">:$operations);
  let constBuilderCall = "::mlir::LLVM::DIExpressionAttr::get($_builder.getContext(), $0)";
  let hasCustomAssemblyFormat = true;
}

//--- Scopes ---------------------------------------------------------------------------------------

def LLVM_DIFileAttr : LLVM_Node<"DIFile", "di_file", "A source file",
    (ins "::mlir::StringAttr":$name, "::mlir::StringAttr":$directory), LLVM_IsScope> {
  let assemblyFormat = "`<` $name `in` $directory `>`";
}

def LLVM_DICompileUnitAttr : LLVM_Node<"DICompileUnit", "di_compile_unit", "One run of a compiler",
    (ins "::mlir::DistinctAttr":$id, "DwarfLanguage":$sourceLanguage, "DIFileAttr":$file,
         LLVM_DIText:$producer, "bool":$isOptimized, "DIEmissionKind":$emissionKind,
         OptionalParameter<"DINameTableKind">:$nameTableKind, LLVM_DIText:$splitDebugFilename),
    LLVM_IsScope>;

def LLVM_DISubprogramAttr : LLVM_Node<"DISubprogram", "di_subprogram", "A function",
    !con(LLVM_DIRecursion,
         (ins OptionalParameter<"::mlir::DistinctAttr">:$id,
              OptionalParameter<"DICompileUnitAttr">:$compileUnit, LLVM_DIInScope:$scope,
              LLVM_DIText:$name, LLVM_DIText:$linkageName, LLVM_DIInFile:$file, LLVM_DINumber:$line,
              LLVM_DINumber:$scopeLine, OptionalParameter<"DISubprogramFlags">:$subprogramFlags,
              OptionalParameter<"DISubroutineTypeAttr">:$type, LLVM_DINodes:$retainedNodes,
              LLVM_DINodes:$annotations)),
    LLVM_IsLocalScope>,
    // MLIR cannot read a list that another field follows. Here a list ends before `, name =`.
    Allow<["ambiguous-format"]>;

def LLVM_DILexicalBlockAttr
    : LLVM_Node<"DILexicalBlock", "di_lexical_block", "A block of statements",
    (ins "DIScopeAttr":$scope, LLVM_DIInFile:$file, LLVM_DINumber:$line, LLVM_DINumber:$column),
    LLVM_IsLocalScope>;

def LLVM_DILexicalBlockFile : LLVM_Node<"DILexicalBlockFile", "di_lexical_block_file",
    "The part of a scope that comes from another file",
    (ins "DIScopeAttr":$scope, LLVM_DIInFile:$file, "unsigned":$discriminator), LLVM_IsLocalScope>;

def LLVM_DIModuleAttr : LLVM_Node<"DIModule", "di_module", "A module of the source language",
    (ins LLVM_DIInFile:$file, LLVM_DIInScope:$scope, LLVM_DIText:$name, LLVM_DIText:$configMacros,
         LLVM_DIText:$includePath, LLVM_DIText:$apinotes, LLVM_DINumber:$line, LLVM_DIFlag:$isDecl),
    LLVM_IsScope>;

def LLVM_DINamespaceAttr : LLVM_Node<"DINamespace", "di_namespace", "A namespace",
    (ins LLVM_DIText:$name, LLVM_DIInScope:$scope, "bool":$exportSymbols), LLVM_IsScope>;

def LLVM_DICommonBlockAttr : LLVM_Node<"DICommonBlock", "di_common_block", "A Fortran common block",
    (ins "DIScopeAttr":$scope, OptionalParameter<"DIGlobalVariableAttr">:$decl,
         "::mlir::StringAttr":$name, LLVM_DIInFile:$file, LLVM_DINumber:$line), LLVM_IsScope>;

//--- Types ----------------------------------------------------------------------------------------

def LLVM_DINullTypeAttr : LLVM_Attr<"DINullType", "di_null_type", LLVM_IsType> {
  let summary = "No type, as the result of a procedure or the end of variadic parameters";
  let genMnemonicAlias = true;
}

def LLVM_DIBasicTypeAttr : LLVM_Node<"DIBasicType", "di_basic_type", "A number or a character",
    (ins LLVM_DITagParameter:$tag, "::mlir::StringAttr":$name, LLVM_DISize:$sizeInBits,
         LLVM_DIEncodingParameter:$encoding), LLVM_IsType>;

def LLVM_DIDerivedTypeAttr : LLVM_Node<"DIDerivedType", "di_derived_type",
    "A pointer, a member, a qualified type or another name for one",
    (ins LLVM_DITagParameter:$tag, LLVM_DIText:$name, LLVM_DIOfType:$baseType,
         LLVM_DISize:$sizeInBits, LLVM_DINumber:$alignInBits, LLVM_DISize:$offsetInBits,
         OptionalParameter<"std::optional<unsigned>">:$dwarfAddressSpace,
         OptionalParameter<"DINodeAttr">:$extraData),
    !listconcat(LLVM_IsType, [LLVM_DIScope])>;

def LLVM_DICompositeTypeAttr : LLVM_Node<"DICompositeType", "di_composite_type",
    "An array, a record, a union or an enumeration",
    !con(LLVM_DIRecursion,
         (ins LLVM_DITagParameter:$tag, LLVM_DIText:$name, LLVM_DIInFile:$file, LLVM_DINumber:$line,
              LLVM_DIInScope:$scope, LLVM_DIOfType:$baseType, OptionalParameter<"DIFlags">:$flags,
              LLVM_DISize:$sizeInBits, LLVM_DISize:$alignInBits, LLVM_DIComputed:$dataLocation,
              LLVM_DIComputed:$rank, LLVM_DIComputed:$allocated, LLVM_DIComputed:$associated,
              LLVM_DINodes:$elements)),
    !listconcat(LLVM_IsType, [LLVM_DIScope])>;

def LLVM_DIStringTypeAttr : LLVM_Node<"DIStringType", "di_string_type", "A Fortran string",
    (ins LLVM_DITagParameter:$tag, "::mlir::StringAttr":$name, LLVM_DISize:$sizeInBits,
         LLVM_DINumber:$alignInBits, OptionalParameter<"DIVariableAttr">:$stringLength,
         LLVM_DIComputed:$stringLengthExp, LLVM_DIComputed:$stringLocationExp,
         LLVM_DIEncodingParameter:$encoding), LLVM_IsType>;

def LLVM_DISubroutineTypeAttr : LLVM_Node<"DISubroutineType", "di_subroutine_type",
    "The result type of a function, and then those of its parameters",
    (ins OptionalParameter<"std::optional<DwarfCallingConvention>">:$callingConvention,
         OptionalArrayRefParameter<"DITypeAttr">:$types), LLVM_IsType>;

// A bound is an integer, a variable or an expression.
def LLVM_DISubrangeAttr : LLVM_RecordAttr<"DISubrange", "di_subrange", "One dimension of an array",
    LLVM_Optional<"::mlir::Attribute", ["count", "lowerBound", "upperBound", "stride"]>.fields,
    [LLVM_DINode]>;

def LLVM_DIGenericSubrangeAttr : LLVM_RecordAttr<"DIGenericSubrange", "di_generic_subrange",
    "Every dimension of an array of unknown rank",
    (ins OptionalParameter<"::mlir::Attribute">:$count, "::mlir::Attribute":$lowerBound,
         OptionalParameter<"::mlir::Attribute">:$upperBound, "::mlir::Attribute":$stride),
    [LLVM_DINode]>;

//--- Declarations ---------------------------------------------------------------------------------

def LLVM_DILocalVariableAttr : LLVM_Node<"DILocalVariable", "di_local_variable",
    "A local variable, or the parameter at position `arg`, counted from one",
    (ins "DIScopeAttr":$scope, LLVM_DIText:$name, LLVM_DIInFile:$file, LLVM_DINumber:$line,
         LLVM_DINumber:$arg, LLVM_DINumber:$alignInBits, LLVM_DIOfType:$type,
         OptionalParameter<"DIFlags">:$flags), LLVM_IsVariable>;

def LLVM_DIGlobalVariable : LLVM_Node<"DIGlobalVariable", "di_global_variable", "A global variable",
    (ins LLVM_DIInScope:$scope, LLVM_DIText:$name, LLVM_DIText:$linkageName, "DIFileAttr":$file,
         "unsigned":$line, "DITypeAttr":$type, LLVM_DIFlag:$isLocalToUnit, LLVM_DIFlag:$isDefined,
         LLVM_DINumber:$alignInBits), LLVM_IsVariable>;

def LLVM_DIGlobalVariableExpressionAttr : LLVM_Node<
    "DIGlobalVariableExpression", "di_global_variable_expression",
    "A variable, and where it is in a global",
    (ins "DIGlobalVariableAttr":$var, LLVM_DIComputed:$expr)>;

def DIGlobalVariableExpressionArrayAttr
    : TypedArrayAttrBase<LLVM_DIGlobalVariableExpressionAttr, "an array of variable expressions">;

def LLVM_DILabelAttr : LLVM_Node<"DILabel", "di_label", "A label of a statement",
    (ins "DIScopeAttr":$scope, LLVM_DIText:$name, LLVM_DIInFile:$file, LLVM_DINumber:$line),
    [LLVM_DINode]>;

def LLVM_DIImportedEntityAttr : LLVM_Node<"DIImportedEntity", "di_imported_entity",
    "What a `use` or `using` brings into a scope",
    (ins LLVM_DITagParameter:$tag, "DIScopeAttr":$scope, "DINodeAttr":$entity, LLVM_DIInFile:$file,
         LLVM_DINumber:$line, LLVM_DIText:$name, LLVM_DINodes:$elements), [LLVM_DINode]>;

def LLVM_DIAnnotationAttr : LLVM_RecordAttr<"DIAnnotation", "di_annotation",
    "A named string for the debugger",
    (ins "::mlir::StringAttr":$name, "::mlir::StringAttr":$value),
    [LLVM_DINode]>;

#endif // OPGEN_LLVM_DEBUG_INFO
