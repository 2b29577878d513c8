// Builtin types, and those of unregistered dialects.

!element = f16
"t.scalars"() {a = [i0, si7, ui16777215, i032, index, none, tf32, f8E4M3B11FNUZ, complex<!element>]} : () -> ()
"t.functions"() {a = [() -> (), (i1) -> (i1), () -> (() -> i1), (() -> i1) -> (i1, i1)]} : () -> ()
"t.vectors"() {a = [vector<f32>, vector<2x[4]x[8]xindex>, vector< 2 x [ 4 ] x i8 >]} : () -> ()
"t.tensors"() {a = [tensor<f32>, tensor<0xf32>, tensor<0x0x42x?xbf16>, tensor<*x!t.x>, tensor<2xi8, 1>]} : () -> ()
"t.default_layout_and_space"() {a = memref<2x3xi8, affine_map<(i, j) -> (i, j)>, 0 : i32>} : () -> ()
"t.layouts"() {a = memref<2x?xi8, strided<[?, -1], offset: 0>>, b = memref<i8, strided<[], offset: ?>, 1>} : () -> ()
"t.spaces"() {a = [memref<*xi8, 2 : i32>, memref<2xi8, "near">, memref<2xmemref<i8>, {bank = 1}>]} : () -> ()
"t.pretty"() {a = [!t<name>, !t<name<(a) -> [b]>>, !t.a.b, !t.name<">">]} : () -> ()
"t.not_pretty"() {a = [!t<"quoted">, !t<two words>, !t<name(a)>, !t<>, !t.a-b]} : () -> ()

// PRINTS: "t.scalars"() {a = [i0, si7, ui16777215, i32, index, none, tf32, f8E4M3B11FNUZ, complex<f16>]}
// PRINTS: "t.functions"() {a = [() -> (), (i1) -> i1, () -> (() -> i1), (() -> i1) -> (i1, i1)]}
// PRINTS: "t.vectors"() {a = [vector<f32>, vector<2x[4]x[8]xindex>, vector<2x[4]xi8>]}
// PRINTS: "t.tensors"() {a = [tensor<f32>, tensor<0xf32>, tensor<0x0x42x?xbf16>, tensor<*x!t.x>, tensor<2xi8, 1 : i64>]}
// PRINTS: "t.default_layout_and_space"() {a = memref<2x3xi8>}
// PRINTS: "t.layouts"() {a = memref<2x?xi8, strided<[?, -1]>>, b = memref<i8, strided<[], offset: ?>, 1>}
// PRINTS: "t.spaces"() {a = [memref<*xi8, 2 : i32>, memref<2xi8, "near">, memref<2xmemref<i8>, {bank = 1 : i64}>]}
// PRINTS: "t.pretty"() {a = [!t.name, !t.name<(a) -> [b]>, !t.a.b, !t.name<">">]}
// PRINTS: "t.not_pretty"() {a = [!t<"quoted">, !t<two words>, !t<name(a)>, !t<>, !t<a-b>]}
