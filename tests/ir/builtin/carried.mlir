// NOT-MLIR: where the dialect is not registered, mlir-opt leaves these aliases undefined.
#unused = affine_map<(d0) -> (d0 + 1)>
#swap = affine_map<(d0, d1) -> (d1, d0)>
!byte = i8
!text = !t.ptr<!byte>
"t.op"() {a = !t.box<memref<2x2xf32, #swap>>, b = !t.array<3x!text, 4x!byte, of!byte, "!byte">} : () -> ()
// PRINTS: #map = affine_map<(d0, d1) -> (d1, d0)>
// PRINTS: a = !t.box<memref<2x2xf32, #map>>, b = !t.array<3x!t.ptr<i8>, 4xi8, of i8, "!byte">

// -----
// NOT-MLIR: it leaves the aliases undefined.
#file = #t.file<"a.c">
#unit = #t.unit<file = #file>
"t.op"() {a = #t.scope<#unit, #file>} : () -> ()
// PRINTS: #attr = #t.file<"a.c">
// PRINTS: #attr1 = #t.unit<file = #attr>
// PRINTS: a = #t.scope<#attr1, #attr>

// -----
// NOT-MLIR: it renumbers only the distinct attributes outside the text.
"t.op"() {a = distinct[7]<>, b = #t.group<distinct[0]<>, distinct[7]<>>} : () -> ()
// PRINTS: a = distinct[0]<>, b = #t.group<distinct[1]<>, distinct[0]<>>

// -----
// NOT-MLIR: it drops the data.
"t.op"() {a = #t.weights<dense_resource<w> : tensor<1xi8>>} : () -> ()
{-# dialect_resources: {builtin: {w: "0x0100000007"}} #-}
// PRINTS: w: "0x0100000007"

// -----
// NOT-MLIR: it compares the text, blanks and all.
!real = f32
!inner = !t.ptr<!real>
%0 = "t.make"() : () -> !t.array<4 x !t.ptr<f32>, 2 x i8>
"t.use"(%0) : (!t.array<4x!inner,2xi8 >) -> ()

// -----
%0 = "t.make"() : () -> !t.name<a b>
// expected-note @above {{prior use here}}
// expected-error @below {{expects different type than prior uses}}
"t.use"(%0) : (!t.name<ab>) -> ()

// -----
%0 = "t.make"() : () -> !t.name<"a, b">
// expected-note @above {{prior use here}}
// expected-error @below {{expects different type than prior uses}}
"t.use"(%0) : (!t.name<"a,b">) -> ()

// -----
// A name that the file does not define may be the dialect's own syntax.
"t.op"() {a = #t.color<#red, !important>} : () -> ()
// PRINTS: #t.color<#red, !important>

// -----
// NOT-MLIR: its output binds the name to the other map.
// expected-error @below {{undefined symbol alias id 'map'}}
"t.op"() {a = #t.tile<#map>, b = affine_map<() -> ()>} : () -> ()
