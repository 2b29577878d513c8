// NOT-MLIR: an unregistered type or attribute may have any interface.
"t.op"() {a = [vector<2x!t.ptr>, memref<2x!t.ptr, #t.space>, memref<2xi8, #t.layout, #t.space>]} : () -> ()
// PRINTS: [vector<2x!t.ptr>, memref<2x!t.ptr, #t.space>, memref<2xi8, #t.layout, #t.space>]

// -----
// NOT-MLIR: mlir-opt prints these encodings, but cannot read them.
"t.op"() {a = [tensor<i8, array<i8: 1>>, tensor<i8, strided<[]>>, tensor<i8, distinct[0]<>>]} : () -> ()
// PRINTS: [tensor<i8, array<i8: 1>>, tensor<i8, strided<[]>>, tensor<i8, distinct[0]<>>]

// -----
// NOT-MLIR: mlir-opt loses the imaginary bit.
"t.op"() {a = [dense<(false, true)> : tensor<complex<i1>>]} : () -> ()
// PRINTS: [dense<(false,true)> : tensor<complex<i1>>]

// -----
// NOT-MLIR: mlir-opt keeps a sign that the type has no bit for.
// expected-error @below {{negative floating point literal not valid for a type with no sign}}
"t.op"() {a = -2.0 : f8E8M0FNU} : () -> ()

// -----
// NOT-MLIR: mlir-opt drops the first definition.
// expected-error @below {{redefinition of resource 'r'}}
{-# dialect_resources: {builtin: {r: "0x0100000001", r: "0x0100000002"}} #-}

// -----
// NOT-MLIR: mlir-opt prints this as `!t.a<b>c<d>`, which does not read back.
"t.op"() {a = !t<a<b>c<d>>} : () -> ()
// PRINTS: !t<a<b>c<d>>

// -----
// NOT-MLIR: mlir-opt prints `@<<INVALID EMPTY SYMBOL>>`, which does not read back.
"t.op"() {a = @""} : () -> ()
// PRINTS: {a = @""}

// -----
// NOT-MLIR: mlir-opt prints decimals, which read back rounded to `f64`.
"t.scalars"() {a = [0xFFFFFFF : f80, 0x3FFF0000000000000000000000000001 : f128]} : () -> ()
"t.elements"() {a = dense<[0x3FFF8000000000000001, 0x3FFF8000000000000000]> : tensor<2xf80>} : () -> ()
// PRINTS: {a = [0xFFFFFFF : f80, 0x3FFF0000000000000000000000000001 : f128]}
// PRINTS: {a = dense<[0x3FFF8000000000000001, 1.000000e+00]> : tensor<2xf80>}

// -----
// NOT-MLIR: mlir-opt prints `!t<a->`, whose bracket reads back as part of an arrow.
"t.op"() {a = [!t.a-, #t.$1-, tuple<!t.- >, !t.a-b]} : () -> ()
// PRINTS: {a = [!t.a-, #t.$1-, tuple<!t.->, !t<a-b>]}

// -----
// NOT-MLIR: mlir-opt rounds a decimal to `f64` first.
"t.wide"() {a = [2.5E+400 : f80, 1.0E-400 : f128, 0.1 : f128]} : () -> ()
"t.ties"() {a = [1.00000005960464477539062500001 : f32, 1.00048828125000000000001 : f16, 1.00048828125 : f16]} : () -> ()
// PRINTS: [0x45318889E7DD7F43FC2F : f80, 0x3ACE2BFCFC0F923DF5F4726370A1BE12 : f128, 0x3FFB999999999999999999999999999A : f128]
// PRINTS: [1.00000012 : f32, 1.000980e+00 : f16, 1.000000e+00 : f16]

// -----
// NOT-MLIR: mlir-opt makes it an infinity, a NaN or the greatest value.
// expected-error @below {{floating point literal is too large for 'f64'}}
"t.op"() {a = 1.0e309 : f64} : () -> ()

// -----
// NOT-MLIR: mlir-opt makes it an infinity, a NaN or the greatest value.
// expected-error @below {{floating point literal is too large for 'f32'}}
"t.op"() {a = -3.41e38 : f32} : () -> ()

// -----
// NOT-MLIR: mlir-opt makes it an infinity, a NaN or the greatest value.
// expected-error @below {{floating point literal is too large for 'f16'}}
"t.op"() {a = dense<[65519.0, 65520.0]> : tensor<2xf16>} : () -> ()

// -----
// NOT-MLIR: mlir-opt makes it an infinity, a NaN or the greatest value.
// expected-error @below {{floating point literal is too large for 'f8E4M3FN'}}
"t.op"() {a = 465.0 : f8E4M3FN} : () -> ()

// -----
// NOT-MLIR: mlir-opt makes it an infinity, a NaN or the greatest value.
// expected-error @below {{floating point literal is too large for 'f4E2M1FN'}}
"t.op"() {a = 7.0 : f4E2M1FN} : () -> ()

// -----
// NOT-MLIR: mlir-opt makes it an infinity, a NaN or the greatest value.
// expected-error @below {{floating point literal is too large for 'f8E8M0FNU'}}
"t.op"() {a = 1.0e39 : f8E8M0FNU} : () -> ()

// -----
// NOT-MLIR: mlir-opt makes it an infinity, a NaN or the greatest value.
// expected-error @below {{floating point literal is too large for 'f128'}}
"t.op"() {a = 1.0e5000 : f128} : () -> ()

// -----

// NOT-MLIR: it prints equal indices as one, and then cannot read them.
"t.op"() {a = sparse<[[1], [1]], [5, 6]> : tensor<2xi8>} : () -> ()
// PRINTS: sparse<[[1], [1]], [5, 6]>

// -----
// NOT-MLIR: it regroups the numbers.
// expected-error @below {{expected element literal of primitive type}}
"t.op"() {a = dense<[((1, 2), 3), 4]> : tensor<2xcomplex<i32>>} : () -> ()

// -----
// NOT-MLIR: it takes the pair for a list.
// expected-error @below {{parsed 2 elements, but type ('i32') expected 1 elements}}
"t.op"() {a = dense<(1, 2)> : tensor<2xi32>} : () -> ()

// -----
// NOT-MLIR: it prints a string that reads back as a blob.
// PRINTS: key: "\30xyz"
{-# external_resources: {owner: {key: "\30xyz"}} #-}

// -----
// NOT-MLIR: it keeps the text, with the names of aliases that are gone.
// PRINTS: !t.call<() -> ((i32) -> i32)>
!function = (i32) -> i32
"t.op"() {a = !t.call<() -> !function>} : () -> ()
