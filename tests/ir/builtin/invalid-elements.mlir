// Arrays, elements and resources that are refused.

// expected-error @below {{expected integer or float type, got: 'none'}}
"t.op"() {a = array<none>} : () -> ()

// -----
// expected-error @below {{element type bitwidth must be a multiple of 8}}
"t.op"() {a = array<i7: 1>} : () -> ()

// -----
// expected-error @below {{expected ':' after dense array type}}
"t.op"() {a = array<i8 1>} : () -> ()

// -----
// expected-error @below {{integer constant out of range}}
"t.op"() {a = array<i8: 256>} : () -> ()

// -----
// expected-error @below {{expected i1 type for 'true' or 'false' values}}
"t.op"() {a = array<i8: true>} : () -> ()

// -----
// expected-error @below {{expected 'true' or 'false' values for i1 type}}
"t.op"() {a = array<i1: 1>} : () -> ()

// -----
// expected-error @below {{expected integer literal}}
"t.op"() {a = array<i8: 1.0>} : () -> ()

// -----
// expected-error @below {{expected floating point literal}}
"t.op"() {a = array<f32: x>} : () -> ()

// -----
// expected-error @below {{expected '>' to close an array attribute}}
"t.op"() {a = array<i8: 1 2>} : () -> ()

// -----
// expected-error @below {{expected ':'}}
"t.op"() {a = dense<1>} : () -> ()

// -----
// expected-error @below {{elements literal must be a shaped type}}
"t.op"() {a = dense<1> : i8} : () -> ()

// -----
// expected-error @below {{elements literal type must have static shape}}
"t.op"() {a = dense<1> : tensor<?xi8>} : () -> ()

// -----
// expected-error @below {{parsed zero elements, but type ('tensor<1xi8>') expected at least 1}}
"t.op"() {a = dense<> : tensor<1xi8>} : () -> ()

// -----
// expected-error @below {{inferred shape of elements literal ([1]) does not match type ([2])}}
"t.op"() {a = dense<[1]> : tensor<2xi8>} : () -> ()

// -----
// expected-error @below {{tensor literal is invalid; ranks are not consistent between elements}}
"t.op"() {a = dense<[[1], 2]> : tensor<2x1xi8>} : () -> ()

// -----
// expected-error @below {{expected element literal of primitive type}}
"t.op"() {a = dense<x> : tensor<i8>} : () -> ()

// -----
// expected-error @below {{expected integer or floating point literal}}
"t.op"() {a = dense<-true> : tensor<i1>} : () -> ()

// -----
// expected-error @below {{expected i1 type for 'true' or 'false' values}}
"t.op"() {a = dense<true> : tensor<i8>} : () -> ()

// -----
// expected-error @below {{expected integer elements, but parsed floating-point}}
"t.op"() {a = dense<1.0> : tensor<i8>} : () -> ()

// -----
// expected-error @below {{expected unsigned integer elements, but parsed negative value}}
"t.op"() {a = dense<-1> : tensor<ui8>} : () -> ()

// -----
// expected-error @below {{integer constant out of range for type}}
"t.op"() {a = dense<256> : tensor<i8>} : () -> ()

// -----
// expected-error @below {{unexpected decimal integer literal for a floating point value}}
// expected-note @below {{add a trailing dot to make the literal a float}}
"t.op"() {a = dense<1> : tensor<f32>} : () -> ()

// -----
// expected-error @below {{expected string token, got 1}}
"t.op"() {a = dense<1> : tensor<!t.s>} : () -> ()

// -----
// expected-error @below {{parsed 1 elements, but type ('complex<i8>') expected 2 elements}}
"t.op"() {a = dense<1> : tensor<2xcomplex<i8>>} : () -> ()

// -----
// expected-error @below {{parsed 2 elements, but type ('tensor<2xcomplex<i8>>') expected 4 elements}}
"t.op"() {a = dense<[1, 2]> : tensor<2xcomplex<i8>>} : () -> ()

// -----
// expected-error @below {{expected ',' between complex elements}}
"t.op"() {a = dense<(1 2)> : tensor<complex<i8>>} : () -> ()

// -----
// expected-error @below {{expected string containing hex digits starting with `0x`}}
"t.op"() {a = dense<"01"> : tensor<i8>} : () -> ()

// -----
// expected-error @below {{expected string containing hex digits starting with `0x`}}
"t.op"() {a = dense<"0x1"> : tensor<i8>} : () -> ()

// -----
// expected-error @below {{expected string containing hex digits starting with `0x`}}
"t.op"() {a = dense<"0x0G"> : tensor<i8>} : () -> ()

// -----
// expected-error @below {{elements hex data size is invalid for provided type: 'tensor<2xi8>'}}
"t.op"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----
// expected-error @below {{elements hex data size is invalid for provided type: 'tensor<2xi1>'}}
"t.op"() {a = dense<"0x0100"> : tensor<2xi1>} : () -> ()

// -----
// expected-error @below {{expected ','}}
"t.op"() {a = sparse<[[0]] [1]> : tensor<2xi8>} : () -> ()

// -----
// expected-error @below {{expected 1-d tensor for sparse element values}}
"t.op"() {a = sparse<[[0]], [[1]]> : tensor<2xi8>} : () -> ()

// -----
// expected-error @below {{expected shape ([2]); inferred shape of indices literal ([1, 2]); inferred shape of values literal ([1])}}
"t.op"() {a = sparse<[[0, 0]], [1]> : tensor<2xi8>} : () -> ()

// -----
// expected-error @below {{sparse index #1 is not contained within the value shape, with index=[2], and type='tensor<2xi8>'}}
"t.op"() {a = sparse<[[0], [2]], [1, 2]> : tensor<2xi8>} : () -> ()

// -----
// expected-error @below {{expected identifier key for 'resource' entry}}
"t.op"() {a = dense_resource<1> : tensor<i8>} : () -> ()

// -----
// expected-error @below {{`dense_resource` expected a shaped type}}
"t.op"() {a = dense_resource<r> : i8} : () -> ()

// -----
// expected-error @below {{expected identifier key in file metadata dictionary}}
{-# 1 #-}

// -----
// expected-error @below {{unknown key 'other' in file metadata dictionary}}
{-# other: {} #-}

// -----
// expected-error @below {{dialect 'nowhere' is unknown}}
{-# dialect_resources: {nowhere: {}} #-}

// -----
// expected-error @below {{expected hex string blob for key 'r'}}
{-# dialect_resources: {builtin: {r: 1}} #-}

// -----
// expected-error @below {{expected hex string blob for key 'r' to encode alignment in first 4 bytes}}
{-# dialect_resources: {builtin: {r: "0x01"}} #-}

// -----
// expected-error @below {{expected hex string blob for key 'r' to encode alignment in first 4 bytes, but got non-power-of-2 value: 3}}
{-# dialect_resources: {builtin: {r: "0x03000000"}} #-}

// -----
// expected-error @below {{expected identifier key for 'external_resources' entry}}
{-# external_resources: {owner: {1: true}} #-}

// -----
// expected-error @below {{expected string value for key 'key'}}
{-# external_resources: {owner: {key: 1}} #-}
