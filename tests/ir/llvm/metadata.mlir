// DIALECTS: llvm

// Metadata is printed once, under an alias that comes before its uses.
// PRINTS: #alias_scope_domain = #llvm.alias_scope_domain<id = "domain">
// PRINTS: #tbaa_type_desc = #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_root, 0>}>
// PRINTS: {access_groups = [#access_group], alias_scopes = [#alias_scope], tbaa = [#tbaa_tag]}
// LLVM: load i32, ptr %v0, !llvm.access.group !0, !alias.scope !3, !tbaa !6
// LLVM: br label %b1, !llvm.loop
// LLVM: !0 = distinct !{}
// LLVM: !2 = distinct !{!2, !1, !"p"}
// LLVM: !6 = !{!5, !5, i64 0}
// LLVM: !{!"llvm.loop.vectorize.enable", i1 false}
// LLVM: !{!"llvm.loop.parallel_accesses", !0}
#group = #llvm.access_group<id = distinct[0]<>>
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = <id = "domain">, description = "p">
#int = #llvm.tbaa_type_desc<members = {<#llvm.tbaa_root<id = "C">, 0>}, id = "int">
#tag = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>
#loop = #llvm.loop_annotation<mustProgress = true, vectorize = <disable = true>,
    unroll = <count = 4 : i32, followupAll = <disableNonforced = true>>, parallelAccesses = #group>
llvm.func @f(%p: !llvm.ptr) {
  llvm.br ^loop
^loop:
  llvm.load %p {access_groups = [#group], alias_scopes = [#scope], tbaa = [#tag]} : !llvm.ptr -> i32
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.br ^loop {loop_annotation = #loop}
}

// -----

// A list that holds itself, and a function inlined into another.
// PRINTS: flags = "Public|Prototyped"
// PRINTS: #llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_stack_value]>
// LLVM: @head = internal global ptr undef, !dbg
// LLVM: #dbg_value(i32 %v0,
// LLVM: !DIExpression(DW_OP_LLVM_convert, 16, 5, DW_OP_stack_value)
// LLVM: #dbg_label(
// LLVM: globals: !
// LLVM: !2 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node"
// LLVM: !DIDerivedType(tag: DW_TAG_pointer_type, name: "", baseType: !2,
// LLVM: !DILocation(line: 20, column: 1, scope:
// LLVM: inlinedAt:
#file = #llvm.di_file<"list.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, isOptimized = true,
                              emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64>
#next = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #pointer, sizeInBits = 64>
#node = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "node", file = #file,
                                flags = "Prototyped|Public", sizeInBits = 64, elements = #next>
#head = #llvm.di_global_variable<scope = #unit, name = "head", file = #file, line = 1, type = #node, isDefined = true>
#signature = #llvm.di_subroutine_type<types = #llvm.di_null_type, #int>
#outer = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #file, name = "outer", file = #file,
                             subprogramFlags = "Definition|Optimized", type = #signature>
#inner = #llvm.di_subprogram<id = distinct[3]<>, compileUnit = #unit, scope = #file, name = "inner", file = #file,
                             subprogramFlags = Definition, type = #signature>
#block = #llvm.di_lexical_block<scope = #outer, file = #file, line = 4, column = 2>
#n = #llvm.di_local_variable<scope = #outer, name = "n", file = #file, line = 3, arg = 1, type = #int>
llvm.mlir.global internal @head() {dbg_exprs = [#llvm.di_global_variable_expression<var = #head, expr = <>>]} : !llvm.ptr
llvm.func @outer(%n: i32) {
  llvm.intr.dbg.value #n #llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_stack_value]> = %n : i32
      loc("list.c":3:9)
  llvm.intr.dbg.label #llvm.di_label<scope = #block, name = "again", file = #file, line = 5> loc(fused<#block>["list.c":5:1])
  llvm.add %n, %n : i32 loc(callsite(fused<#inner>["list.c":20:1] at "list.c":6:3))
  llvm.mul %n, %n : i32 loc(fused["list.c":7:3, "list.c":7:9])
  llvm.return loc("list.c":8:1)
} loc(fused<#outer>["list.c":3:1])

// -----

// Code that was inlined into a function with no subprogram keeps its own places.
// LLVM: #dbg_value(i32 %v0
// LLVM: !DILocation(line: 7, column: 2
#file = #llvm.di_file<"a.c" in "/">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = false,
                              emissionKind = Full>
#callee = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #file, name = "callee", file = #file,
                              subprogramFlags = Definition>
llvm.func @plain(%x: i32) {
  llvm.intr.dbg.value #llvm.di_local_variable<scope = #callee, name = "x"> = %x : i32 loc(fused<#callee>["a.c":7:2])
  llvm.return
}

// -----
"demo.a"() {a = #llvm.constant_range<i1, 0, 1>,
            b = #llvm.constant_range<i128, 0, 340282366920938463463374607431768211454>,
            c = #llvm<comdat largest>, d = #llvm.di_derived_type<tag = DW_TAG_UPC_strict_type>} : () -> ()
// PRINTS: tag = DW_TAG_UPC_strict_type
// PRINTS: a = #llvm.constant_range<i1, 0, -1>, b = #llvm.constant_range<i128, 0, -2>, c = #llvm<comdat largest>

// -----
// Only a layout of pointers binds those inside it.
module attributes {dlti.dl_spec = #dlti.dl_spec<"t.a" = 1>, llvm.data_layout = "e-s0:64:64-i8:8:32"} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<3xi64>>} {
    llvm.mlir.global common @g(sparse<[[0]], [0]> : tensor<4xi32>) : !llvm.array<4 x i32>
  }
  "demo.a"() : () -> ()
}

// -----
llvm.func @f(%p: !llvm.ptr) {
  llvm.intr.dbg.declare #llvm.di_local_variable<scope = #llvm.di_file<"a.c" in "/">> = %p : !llvm.ptr
  llvm.return
}
llvm.mlir.global_dtors dtors = [@f], priorities = [1 : i32], data = [#llvm.zero]
