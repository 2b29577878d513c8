// Builtin attributes, less the elements and the affine ones.

"t.integers"() {a = [1, 1 : i32, 255 : i8, 255 : ui8, 0x10 : index, 1 : i1, -1 : si1, 1 : ui1, 0 : i0]} : () -> ()
"t.wide"() {a = [0xFFFFFFFFFFFFFFFF, 0xFFFFFFFFFFFFFFFF : ui64, -170141183460469231731687303715884105728 : i128]} : () -> ()
"t.six_digits"() {a = [1., -0.0, 0.1 : f32, 1.0e-320, 0.1 : f16, 0.1 : bf16, 0.1 : tf32]} : () -> ()
"t.all_digits"() {a = [0.1234567, 3.14159265 : f32, 1.23456789e30, 0.100000000000000005551 : f80, 0.100000000000000005551115123125782702 : f128]} : () -> ()
"t.bits"() {a = [123456789.0, 0x7FF0000000000000 : f64, 0x7FC00001 : f32, 0xFC00 : f16, 0x7F : f8E4M3FN, 0x80 : f8E5M2FNUZ]} : () -> ()
"t.small"() {a = [2.5 : f4E2M1FN, 7.7 : f6E2M3FN, 0.3 : f6E3M2FN, -0.0 : f8E4M3FNUZ, 3.0 : f8E8M0FNU, 0x1 : f8E3M4]} : () -> ()
"t.strings"() {a = ["", "\"\\\n\t", "é", "\00\ff", "typed" : i8, "untyped" : none]} : () -> ()
"t.symbols"() {a = [@a, @"a", @"two words"::@b::@"\ff"]} : () -> ()
"t.dictionary"() {a = {z = unit, "two words" = 1, i32 = 1.0, "B" = [unit], "\ff"}} : () -> ()
"t.unregistered"() {a = [#t.name, #t<two words> : i8, #t.name<1> : none]} : () -> ()
"t.locations"() {a = {p = loc("f":1), q = loc("f":1:2 to 1:5), r = loc("f":1:2 to 3:4), s = loc("n"(unknown))}} : () -> ()
"t.fused"() {a = loc(fused["a", unknown, fused["b", "a"]]), b = loc(fused["only"]), c = loc(fused<1>[])} : () -> ()

// PRINTS: #loc = loc("f":1:0)
// PRINTS: #loc1 = loc("f":1:2 to :5)
// PRINTS: #loc2 = loc("f":1:2 to 3:4)
// PRINTS: #loc3 = loc("n")
// PRINTS: #loc4 = loc("a")
// PRINTS: #loc5 = loc("b")
// PRINTS: #loc6 = loc("only")
// PRINTS: #loc7 = loc(unknown)
// PRINTS: #loc8 = loc(fused[#loc4, #loc5])
// PRINTS: #loc9 = loc(fused<1 : i64>[#loc7])
// PRINTS: "t.integers"() {a = [1, 1 : i32, -1 : i8, 255 : ui8, 16 : index, true, -1 : si1, 1 : ui1, 0 : i0]}
// PRINTS: "t.wide"() {a = [-1, 18446744073709551615 : ui64, -170141183460469231731687303715884105728 : i128]}
// PRINTS: "t.six_digits"() {a = [1.000000e+00, -0.000000e+00, 1.000000e-01 : f32, 9.999880e-321, 9.997550e-02 : f16, 1.000980e-01 : bf16, 9.997550e-02 : tf32]}
// PRINTS: "t.all_digits"() {a = [0.1234567, 3.14159274 : f32, 1.23456789E+30, 0.100000000000000005551 : f80, 0.100000000000000005551115123125782702 : f128]}
// PRINTS: "t.bits"() {a = [0x419D6F3454000000 : f64, 0x7FF0000000000000 : f64, 0x7FC00001 : f32, 0xFC00 : f16, 0x7F : f8E4M3FN, 0x80 : f8E5M2FNUZ]}
// PRINTS: "t.small"() {a = [2.000000e+00 : f4E2M1FN, 7.500000e+00 : f6E2M3FN, 3.125000e-01 : f6E3M2FN, 0.000000e+00 : f8E4M3FNUZ, 4.000000e+00 : f8E8M0FNU, 1.562500e-02 : f8E3M4]}
// PRINTS: "t.strings"() {a = ["", "\22\\\0A\09", "\C3\A9", "\00\FF", "typed" : i8, "untyped"]}
// PRINTS: "t.symbols"() {a = [@a, @a, @"two words"::@b::@"\FF"]}
// PRINTS: "t.dictionary"() {a = {B = [unit], i32 = 1.000000e+00 : f64, "two words" = 1 : i64, z, "\FF"}}
// PRINTS: "t.unregistered"() {a = [#t.name, #t<two words> : i8, #t.name<1>]}
// PRINTS: "t.locations"() {a = {p = #loc, q = #loc1, r = #loc2, s = #loc3}}
// PRINTS: "t.fused"() {a = #loc8, b = #loc6, c = #loc9}
