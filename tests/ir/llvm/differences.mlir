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
"test.a"() {a = #llvm.di_subprogram<retainedNodes = #llvm.di_null_type,
                                    annotations = #llvm.di_annotation<name = "a", value = "b">>} : () -> ()
