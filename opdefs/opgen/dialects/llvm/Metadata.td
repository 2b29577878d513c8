// The attributes that become metadata about loops and memory.

#ifndef OPGEN_LLVM_METADATA
#define OPGEN_LLVM_METADATA

include "opgen/dialects/llvm/Attributes.td"

// A node of metadata. Many ops share one, so it is printed once, as an alias.
class LLVM_Node<string name, string mnemonic, string text, dag fields, list<Trait> traits = []>
    : LLVM_RecordAttr<name, mnemonic, text, fields, traits> {
  let genMnemonicAlias = true;
}

// Attributes that may stand in one another's place.
class LLVM_Family<string name, string text> : AttrInterface<name> {
  let cppNamespace = "::mlir::LLVM";
  let description = text;
}

//--- Aliasing -------------------------------------------------------------------------------------

def LLVM_AccessGroupAttr : LLVM_Node<"AccessGroup", "access_group",
    "LLVM dialect access group metadata", (ins "::mlir::DistinctAttr":$id)> {
  let description = "A set of accesses, which a loop may declare free of dependences.";
}

def LLVM_AliasScopeDomainAttr : LLVM_Node<"AliasScopeDomain", "alias_scope_domain",
    "LLVM dialect alias scope domain metadata",
    (ins "::mlir::Attribute":$id, OptionalParameter<"::mlir::StringAttr">:$description)>;

def LLVM_AliasScopeAttr : LLVM_Node<"AliasScope", "alias_scope", "LLVM dialect alias scope",
    (ins "::mlir::Attribute":$id, "AliasScopeDomainAttr":$domain,
         OptionalParameter<"::mlir::StringAttr">:$description)> {
  let description = [{
    An access with this among its `alias_scopes` does not alias one with it among its
    `noalias_scopes`. The `id` is a distinct attribute or a string.
  }];
  let genVerifyDecl = true;
}

def LLVM_TBAANode : LLVM_Family<"TBAANodeAttr", "A root or a type of type-based alias analysis.">;

def LLVM_TBAARootAttr : LLVM_Node<"TBAARoot", "tbaa_root", "LLVM dialect TBAA root metadata",
    (ins OptionalParameter<"::mlir::StringAttr">:$id), [LLVM_TBAANode]> {
  let assemblyFormat = "(`<` struct(params)^ `>`)?";
}

def LLVM_TBAAMemberAttr : LLVM_Attr<"TBAAMember", "tbaa_member"> {
  let summary = "A field of a TBAA type, or the parent of a scalar one";
  let parameters = (ins "TBAANodeAttr":$typeDesc, "int64_t":$offset);
  let assemblyFormat = "`<` params `>`";
}

def LLVM_TBAATypeDescriptorAttr : LLVM_Node<"TBAATypeDescriptor", "tbaa_type_desc",
    "LLVM dialect TBAA type metadata",
    (ins StringRefParameter<>:$id, ArrayRefParameter<"TBAAMemberAttr">:$members), [LLVM_TBAANode]> {
  let assemblyFormat = "`<` struct($id, custom<TBAAMembers>($members)) `>`";
}

def LLVM_TBAATagAttr : LLVM_Node<"TBAATag", "tbaa_tag", "LLVM dialect TBAA tag metadata",
    (ins "TBAATypeDescriptorAttr":$base_type, "TBAATypeDescriptorAttr":$access_type,
         "int64_t":$offset, DefaultValuedParameter<"bool", "false">:$constant)>;

def LLVM_MMRATagAttr : LLVM_Node<"MMRATag", "mmra_tag", "Relaxes the memory model for an access",
    (ins StringRefParameter<>:$prefix, StringRefParameter<>:$suffix)> {
  let assemblyFormat = "`<` $prefix `` `:` `` $suffix `>`";
}

class LLVM_ArrayOf<Attr element> : TypedArrayAttrBase<element, element.summary # " array">;
def LLVM_AccessGroupArrayAttr : LLVM_ArrayOf<LLVM_AccessGroupAttr>;
def LLVM_AliasScopeArrayAttr : LLVM_ArrayOf<LLVM_AliasScopeAttr>;
def LLVM_TBAATagArrayAttr : LLVM_ArrayOf<LLVM_TBAATagAttr>;

//--- Loops ----------------------------------------------------------------------------------------

class LLVM_Switches<list<string> names> : LLVM_Optional<"::mlir::BoolAttr", names>;
class LLVM_Count<string name> : LLVM_Optional<"::mlir::IntegerAttr", [name]>;

// The annotations of the loops that a transformation leaves behind.
class LLVM_Followups<list<string> loops>
    : LLVM_Optional<"LoopAnnotationAttr",
        !foreach(loop, !listconcat(loops, ["All"]), "followup" # loop)>;

def LoopVectorizeAttr : LLVM_Node<"LoopVectorize", "loop_vectorize", "Hints for the vectorizer",
    !con(LLVM_Switches<["disable", "predicateEnable", "scalableEnable"]>.fields,
         LLVM_Count<"width">.fields, LLVM_Followups<["Vectorized", "Epilogue"]>.fields)>;

def LoopInterleaveAttr : LLVM_Node<"LoopInterleave", "loop_interleave",
    "How many iterations to interleave", (ins "::mlir::IntegerAttr":$count)>;

def LoopUnrollAttr : LLVM_Node<"LoopUnroll", "loop_unroll", "Hints for unrolling",
    !con(LLVM_Switches<["disable"]>.fields, LLVM_Count<"count">.fields,
         LLVM_Switches<["runtimeDisable", "full"]>.fields,
         LLVM_Followups<["Unrolled", "Remainder"]>.fields)>;

def LoopUnrollAndJamAttr : LLVM_Node<"LoopUnrollAndJam", "loop_unroll_and_jam",
    "Hints for unrolling an outer loop and fusing the copies of its inner one",
    !con(LLVM_Switches<["disable"]>.fields, LLVM_Count<"count">.fields,
         LLVM_Followups<["Outer", "Inner", "RemainderOuter", "RemainderInner"]>.fields)>;

def LoopLICMAttr : LLVM_Node<"LoopLICM", "loop_licm", "Hints for hoisting invariant code",
    LLVM_Switches<["disable", "versioningDisable"]>.fields>;

def LoopDistributeAttr
    : LLVM_Node<"LoopDistribute", "loop_distribute", "Hints for splitting a loop",
    !con(LLVM_Switches<["disable"]>.fields,
         LLVM_Followups<["Coincident", "Sequential", "Fallback"]>.fields)>;

def LoopPipelineAttr : LLVM_Node<"LoopPipeline", "loop_pipeline", "Hints for software pipelining",
    !con(LLVM_Switches<["disable"]>.fields, LLVM_Count<"initiationinterval">.fields)>;

def LoopPeeledAttr : LLVM_Node<"LoopPeeled", "loop_peeled",
    "How many iterations have been peeled off", LLVM_Count<"count">.fields>;

def LoopUnswitchAttr : LLVM_Node<"LoopUnswitch", "loop_unswitch", "Hints for unswitching",
    LLVM_Switches<["partialDisable"]>.fields>;

def LoopAnnotationAttr : LLVM_Node<"LoopAnnotation", "loop_annotation",
    "All that is known of a loop, on the branch that goes back to its header",
    !con(LLVM_Switches<["disableNonforced"]>.fields,
         (ins OptionalParameter<"LoopVectorizeAttr">:$vectorize,
              OptionalParameter<"LoopInterleaveAttr">:$interleave,
              OptionalParameter<"LoopUnrollAttr">:$unroll,
              OptionalParameter<"LoopUnrollAndJamAttr">:$unrollAndJam,
              OptionalParameter<"LoopLICMAttr">:$licm,
              OptionalParameter<"LoopDistributeAttr">:$distribute,
              OptionalParameter<"LoopPipelineAttr">:$pipeline,
              OptionalParameter<"LoopPeeledAttr">:$peeled,
              OptionalParameter<"LoopUnswitchAttr">:$unswitch),
         LLVM_Switches<["mustProgress", "isVectorized"]>.fields,
         LLVM_Optional<"::mlir::FusedLoc", ["startLoc", "endLoc"]>.fields,
         (ins OptionalArrayRefParameter<"AccessGroupAttr">:$parallelAccesses))>;

#endif // OPGEN_LLVM_METADATA
