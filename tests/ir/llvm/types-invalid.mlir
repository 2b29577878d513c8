// DIALECTS: llvm

// expected-error @+1 {{unknown LLVM type: vec}}
"demo.a"() : () -> !llvm.vec<4 x i32>

// -----

// expected-error @+1 {{unexpected type, expected keyword}}
"demo.a"() : () -> !llvm<i32>

// -----

// expected-error @+1 {{invalid array element type: '!llvm.void'}}
"demo.a"() : () -> !llvm.array<2 x void>

// -----

// expected-error @+1 {{invalid function argument type: '!llvm.void'}}
"demo.a"() : () -> !llvm.func<void (void)>

// -----

// expected-error @+1 {{invalid function result type: '!llvm.label'}}
"demo.a"() : () -> !llvm.func<label ()>

// -----

// expected-error @+1 {{invalid LLVM structure element type: '!llvm.token'}}
"demo.a"() : () -> !llvm.struct<(token)>

// -----

// expected-error @+1 {{only identified structs can be opaque}}
"demo.a"() : () -> !llvm.struct<opaque>

// -----

// expected-error @+1 {{struct without a body only allowed in a recursive struct}}
"demo.a"() : () -> !llvm.struct<"a">

// -----

// expected-error @+1 {{identifier already used for an enclosing struct}}
"demo.a"() : () -> !llvm.struct<"a", (struct<"a", (i8)>)>

// -----

// expected-error @+1 {{identified type already used with a different body}}
"demo.a"() : () -> (!llvm.struct<"a", (i8)>, !llvm.struct<"a", packed (i8)>)

// -----

// expected-error @+1 {{identified type already used with a different body}}
"demo.a"() : () -> (!llvm.struct<"a", opaque>, !llvm.struct<"a", ()>)

// -----

// expected-error @+1 {{redeclaring defined struct as opaque}}
"demo.a"() : () -> (!llvm.struct<"a", ()>, !llvm.struct<"a", opaque>)

// -----

// expected-error @+1 {{target features must start with '+' or '-'}}
"demo.a"() {a = #llvm.target_features<["sve"]>} : () -> ()

// -----

// expected-error @+1 {{only integer and string values are currently supported}}
"demo.a"() {a = #llvm.mlir.module_flag<error, "a", 1.0>} : () -> ()

// -----

// expected-error @+1 {{id of an alias scope must be a StringAttr}}
"demo.a"() {a = #llvm.alias_scope<id = 1, domain = <id = "d">>} : () -> ()

// -----

// expected-error @+2 {{invalid kind of attribute specified}}
// expected-error @+1 {{failed to parse LoopAnnotationAttr parameter 'startLoc'}}
module attributes {llvm.loop = #llvm.loop_annotation<startLoc = loc("only fused":1:2)>} {}
