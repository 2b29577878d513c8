// DIALECTS: llvm

// NOT-MLIR: it takes any result type, and then prints a form that reads back as another op.
llvm.func @f(%v: vector<2xi8>) {
  // expected-error @+1 {{expected result type 'vector<1xi8>'}}
  "llvm.shufflevector"(%v, %v) <{mask = array<i32: 0>}> : (vector<2xi8>, vector<2xi8>) -> vector<2xi8>
  llvm.return
}

// -----

// NOT-MLIR: it leaves the mode out of a declaration, so a caller does not switch to it.
// LLVM: declare void @streaming() "aarch64_pstate_sm_enabled"
llvm.func @streaming() attributes {arm_streaming}

// -----

// NOT-MLIR: it writes a visibility that LLVM refuses for a local symbol.
// LLVM: @g = internal global i8 0
llvm.mlir.global internal hidden @g(0 : i8) : i8

// -----

// NOT-MLIR: it prints this, and then takes `annotations` for one more of the retained nodes.
// PRINTS: retainedNodes = #di_null_type, annotations = #llvm.di_annotation
"demo.a"() {a = #llvm.di_subprogram<retainedNodes = #llvm.di_null_type,
                                    annotations = #llvm.di_annotation<name = "a", value = "b">>} : () -> ()

// -----

// NOT-MLIR: it drops the global that a constructor goes with, and respells an address in bytes.
// LLVM: { i32 1, ptr @init, ptr @pair }
// LLVM: @second = alias i32, getelementptr (i32, ptr @pair, i32 1)
llvm.mlir.global @pair(dense<0> : tensor<2xi32>) : !llvm.array<2 x i32>
llvm.func @init() { llvm.return }
llvm.mlir.global_ctors ctors = [@init], priorities = [1 : i32], data = [@pair]
llvm.mlir.alias external @second : i32 {
  %0 = llvm.mlir.addressof @pair : !llvm.ptr
  %1 = llvm.getelementptr %0[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return %1 : !llvm.ptr
}

// -----
// NOT-MLIR: mlir-opt takes the case for 44.
llvm.func @f(%n: i8) {
  // expected-error @below {{integer constant out of range}}
  llvm.switch %n : i8, ^end [300: ^end]
^end:
  llvm.return
}

// -----
// NOT-MLIR: mlir-opt drops the attributes of an argument that is not there.
llvm.func @f() {
  "llvm.call_intrinsic"() <{intrin = "llvm.trap", arg_attrs = [{t.a}], op_bundle_sizes = array<i32>,
                            operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
  "demo.end"() : () -> ()
}
// PRINTS: arg_attrs = [{t.a}]

// -----
// NOT-MLIR: mlir-opt accepts it, and prints it without the successor.
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{requires one list of operands for each successor}}
  "llvm.indirectbr"(%p)[^end] <{indbr_operand_segments = array<i32>}> : (!llvm.ptr) -> ()
^end:
  llvm.return
}

// -----

// NOT-MLIR: it prints the bounds as if they were `i32`.
// PRINTS: maxRange = 4294967297 : i64
llvm.func @f() attributes {vscale_range = #llvm.vscale_range<minRange = 1 : i64, maxRange = 4294967297 : i64>}

// -----

// NOT-MLIR: it does not mark the member as static, and LLVM then refuses the module.
#file = #llvm.di_file<"a.cc" in "">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C_plus_plus, file = #file,
                              isOptimized = false, emissionKind = Full>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int">
#count = #llvm.di_derived_type<tag = DW_TAG_variable, name = "count", baseType = #int>
#pool = #llvm.di_composite_type<tag = DW_TAG_class_type, name = "Pool", elements = #count>
#global = #llvm.di_global_variable<scope = #unit, name = "pool", file = #file, line = 1, type = #pool, isDefined = true>
// LLVM: flags: DIFlagStaticMember
llvm.mlir.global @pool() {dbg_exprs = [#llvm.di_global_variable_expression<var = #global, expr = <>>]} : i8

// -----

// Strings need not be UTF-8.
// LLVM: $"c\E9" = comdat any
// LLVM: section "s\E9", comdat($"c\E9")
// LLVM: gc "g\E9"
// LLVM: ".ascii \22\E9\22"
// LLVM: syncscope("y\E9")
// LLVM: !{!"-L\E9"}
llvm.comdat @all { llvm.comdat_selector @"c\E9" any }
llvm.mlir.global linkonce_odr @g(1 : i8) comdat(@all::@"c\E9") {section = "s\E9"} : i8
llvm.func @f() attributes {garbageCollector = "g\E9", passthrough = [["k\E9", "v\E9"]], target_cpu = "t\E9"} {
  llvm.inline_asm has_side_effects ".ascii \22\E9\22", "" : () -> ()
  llvm.fence syncscope("y\E9") acquire
  llvm.return
}
llvm.linker_options ["-L\E9"]

// -----

// A call says so if it is not to the space for programs.
// LLVM: call addrspace(0) void
module attributes {llvm.data_layout = "P1"} {
  llvm.func @f(%p: !llvm.ptr) {
    llvm.call %p() : !llvm.ptr, () -> ()
    llvm.return
  }
}

// -----

// NOT-MLIR: it puts the address in the table with no cast.
// LLVM: ptr addrspacecast (ptr addrspace(1) @data to ptr)
llvm.mlir.global @data(1 : i8) {addr_space = 1 : i32} : i8
llvm.func @start() { llvm.return }
llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [@data]

// -----

// NOT-MLIR: it drops a declaration's section, which on some targets decides how far a call must reach.
// LLVM: declare void @far() section ".ltext"
llvm.func @far() attributes {section = ".ltext"}

// -----

// NOT-MLIR: it writes a `runtime.disable` of false, which LLVM takes for true.
// LLVM: declare void @hardened(i8) speculative_load_hardening
// LLVM: getelementptr [2 x <vscale x 4 x i32>], ptr null, i32 1
// LLVM: call [2 x { float, float }] @pairs()
// LLVM: asm sideeffect "", "r"(i8 signext
// LLVM: br label
llvm.func @hardened(i8 {llvm.range = #llvm.constant_range<i8, -1, -1>})
    attributes {passthrough = ["speculative_load_hardening"]}
llvm.func @pairs() -> !llvm.array<2 x struct<(f32, f32)>>
llvm.func @f(%x: i8) {
  %null = llvm.mlir.zero : !llvm.ptr
  %size = llvm.getelementptr %null[1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x vector<[4]xi32>>
  %pairs = llvm.call @pairs() {fastmathFlags = #llvm.fastmath<fast>} : () -> !llvm.array<2 x struct<(f32, f32)>>
  llvm.inline_asm has_side_effects operand_attrs = [{llvm.signext}] "", "r" %x : (i8) -> ()
  llvm.br ^again
^again:
  llvm.br ^again {loop_annotation = #llvm.loop_annotation<unroll = <runtimeDisable = false>>}
}

// -----

// NOT-MLIR: it takes the arguments, which nothing passes, and does not print them.
// expected-error @below {{region should have no arguments}}
llvm.mlir.global @g() : i8 {
^bb0(%unused: f32):
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}
