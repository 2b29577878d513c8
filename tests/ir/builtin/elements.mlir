// Dense arrays, and dense, sparse and resource elements.

"t.arrays"() {a = [array<i64>, array<i1: true, false>, array<i8: 255>, array<ui24: 16777215>, array<bf16: 1.5, 0x7F80>]} : () -> ()
"t.nested"() {a = dense<[[[1, 2]], [[3, -4]]]> : tensor<2x1x2xi7>} : () -> ()
"t.splats"() {a = dense<[2.0, 2.0]> : vector<2xf16>, b = dense<["s", "s"]> : tensor<2x!t.s>, c = dense<1> : tensor<9xi1>} : () -> ()
"t.empty"() {a = dense<[[], []]> : tensor<2x0xi8>, b = dense<1> : tensor<0xi8>} : () -> ()
"t.complex"() {a = dense<[(1.0, -2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>, b = dense<(1, 2)> : tensor<3xcomplex<i4>>} : () -> ()
"t.from_hex"() {a = dense<"0x0100feff"> : tensor<2xi16>, b = dense<"0x0000803F"> : tensor<5xf32>, c = dense<"0x05"> : tensor<3xi1>} : () -> ()
"t.most_listed"() {a = dense<"0x01000000000000000000000008"> : tensor<100xi1>} : () -> ()
"t.to_hex"() {a = dense<"0x01000000000000000000000018"> : tensor<101xi1>} : () -> ()
"t.sparse"() {a = sparse<[[0, 1], [2, 0]], [1.5, 2.5]> : tensor<3x2xf32>, b = sparse<[1, 2], 7> : tensor<3xi8>} : () -> ()
"t.sparse_edges"() {a = sparse<> : tensor<3x2xi8>, b = sparse<1, "s"> : tensor<2x2x!t.s>} : () -> ()

// PRINTS: "t.arrays"() {a = [array<i64>, array<i1: true, false>, array<i8: -1>, array<ui24: 16777215>, array<bf16: 1.500000e+00, 0x7F80>]}
// PRINTS: "t.nested"() {a = dense<[[[1, 2]], [[3, -4]]]> : tensor<2x1x2xi7>}
// PRINTS: "t.splats"() {a = dense<2.000000e+00> : vector<2xf16>, b = dense<"s"> : tensor<2x!t.s>, c = dense<true> : tensor<9xi1>}
// PRINTS: "t.empty"() {a = dense<> : tensor<2x0xi8>, b = dense<1> : tensor<0xi8>}
// PRINTS: "t.complex"() {a = dense<[(1.000000e+00,-2.000000e+00), (3.000000e+00,4.000000e+00)]> : tensor<2xcomplex<f32>>, b = dense<(1,2)> : tensor<3xcomplex<i4>>}
// PRINTS: "t.from_hex"() {a = dense<[1, -2]> : tensor<2xi16>, b = dense<1.000000e+00> : tensor<5xf32>, c = dense<[true, false, true]> : tensor<3xi1>}
// PRINTS: "t.most_listed"() {a = dense<[true, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, false, true]> : tensor<100xi1>}
// PRINTS: "t.to_hex"() {a = dense<"0x01000000000000000000000018"> : tensor<101xi1>}
// PRINTS: "t.sparse"() {a = sparse<[[0, 1], [2, 0]], [1.500000e+00, 2.500000e+00]> : tensor<3x2xf32>, b = sparse<[1, 2], 7> : tensor<3xi8>}
// PRINTS: "t.sparse_edges"() {a = sparse<> : tensor<3x2xi8>, b = sparse<1, "s"> : tensor<2x2x!t.s>}

// -----
// Data is printed in order of use. What is never used is dropped, but what is external is kept.

"t.resources"() {a = [dense_resource<second> : tensor<1xi8>, dense_resource<"the first"> : tensor<2xi8>, dense_resource<absent> : tensor<i8>]} : () -> ()

{-#
  external_resources: {owner: {flag: true, text: "a\nb", data: "0x0200000001ab"}},
  dialect_resources: {builtin: {"the first": "0x010000000102", unused: "0x01000000", second: "0x4000000003"}}
#-}

// PRINTS: "t.resources"() {a = [dense_resource<second> : tensor<1xi8>, dense_resource<"the first"> : tensor<2xi8>, dense_resource<absent> : tensor<i8>]}
// PRINTS: {-#
// PRINTS: dialect_resources: {
// PRINTS: builtin: {
// PRINTS: second: "0x4000000003",
// PRINTS: "the first": "0x010000000102"
// PRINTS: },
// PRINTS: external_resources: {
// PRINTS: owner: {
// PRINTS: flag: true,
// PRINTS: text: "a\0Ab",
// PRINTS: data: "0x0200000001AB"
// PRINTS: #-}
