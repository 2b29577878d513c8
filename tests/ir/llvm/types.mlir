// DIALECTS: llvm

// Inside one of the dialect's types, the others lose their prefix.
// PRINTS: !llvm.array<4 x struct<packed (i8, ptr<3>)>>
// PRINTS: !llvm.struct<(array<0 x i32>, vector<2x!llvm.ptr>)>
// PRINTS: !llvm.ptr,
llvm.func @nested(!llvm.array<4 x !llvm.struct<packed (i8, !llvm.ptr<3>)>>,
                  !llvm.struct<(array<0 x i32>, vector<2 x !llvm.ptr>)>, !llvm.ptr<0>, ...)
llvm.func @floats(f16, bf16, f32, f64, f80, f128, !llvm.ppc_fp128, vector<[4]xf32>)
llvm.func @target(!llvm.target<"spirv.Image", i32, !llvm.ptr, 0, 1>)

// -----

// An identified struct is spelled out wherever it stands, even if an alias gave it.
// PRINTS: !llvm.struct<"pair", (struct<"half", (i32)>, struct<"half", (i32)>)>
!half = !llvm.struct<"half", (i32)>
llvm.func @identified(!llvm.struct<"pair", (!half, !half)>, !llvm.struct<"a b", packed ()>)
llvm.mlir.global external @file() : !llvm.struct<"FILE", opaque>

// -----

// Only inside itself does its name stand for it.
// PRINTS: !llvm.struct<"even", (struct<"odd", (array<0 x struct<"even">>)>)>
// PRINTS: !llvm.struct<"odd", (array<0 x struct<"even", (struct<"odd">)>>)>
"demo.a"() : () -> !llvm.struct<"even", (struct<"odd", (array<0 x struct<"even">>)>)>
"demo.b"() : () -> !llvm.struct<"odd", (array<0 x struct<"even", (struct<"odd">)>>)>

// -----

// PRINTS: !llvm.func<void (i32, ...)>, !llvm.func<ptr (...)>, !llvm.func<token (metadata, label)>
"demo.a"() : () -> (!llvm.func<void (i32, ...)>, !llvm.func<ptr (...)>, !llvm.func<token (metadata, label)>)

// -----
// What holds a type that LLVM lacks keeps its prefix.
"demo.a"() {a = !llvm.struct<(array<2 x index>, array<2 x i8>)>} : () -> ()
// PRINTS: !llvm.struct<(!llvm.array<2 x index>, array<2 x i8>)>
