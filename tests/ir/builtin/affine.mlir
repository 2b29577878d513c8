// Affine maps and integer sets, which are simplified as they are read.

#constants = affine_map<() -> (2 + 3 * 4, -7 floordiv 2, -7 ceildiv 2, -7 mod 2, 7 mod -2, 1 floordiv 0)>
#overflow = affine_map<() -> (9223372036854775807 + 1, 9223372036854775807 * 2)>
#order = affine_map<(i, j)[n, m] -> (j + i, n + i, m * n, 2 + i + j + 3, 2 * i * n)>
#terms = affine_map<(i, j) -> (i + i * 2, i - i, i * 0, i * 1 + 0, -i - j, i - (j + 1), i - j * 3, i - j floordiv 2)>
#quotients = affine_map<(i, j) -> (i floordiv 1, i * 8 ceildiv 4, i * 6 floordiv 4, (i * 4 + j) floordiv 2)>
#remainders = affine_map<(i, j) -> (i * 4 mod 2, (i * 4 + j) mod 2, i mod 8 mod 4, i mod 8 mod 3)>
#hidden_remainders = affine_map<(i, j)[n] -> (i - i floordiv 4 * 4, i - i floordiv n * n, i + j - j floordiv 2 * 2)>
#operators_as_names = affine_map<(mod, i32)[] -> (mod mod 2, i32)>
"t.maps"() {a = [#constants, #overflow, #order, #terms, #quotients, #remainders, #hidden_remainders, #operators_as_names]} : () -> ()
"t.sets"() {a = affine_set<(i)[n] : (i >= 1, i <= n, i * 2 == n)>, b = affine_set<(i) : ()>} : () -> ()

// PRINTS: #map = affine_map<() -> (14, -4, -3, 1, 7 mod -2, 1 floordiv 0)>
// PRINTS: #map1 = affine_map<() -> (9223372036854775807 + 1, 9223372036854775807 * 2)>
// PRINTS: #map2 = affine_map<(d0, d1)[s0, s1] -> (d0 + d1, d0 + s0, s0 * s1, d0 + d1 + 5, (d0 * s0) * 2)>
// PRINTS: #map3 = affine_map<(d0, d1) -> (d0 * 3, 0, 0, d0, -d0 - d1, d0 - (d1 + 1), d0 - d1 * 3, d0 - d1 floordiv 2)>
// PRINTS: #map4 = affine_map<(d0, d1) -> (d0, d0 * 2, (d0 * 6) floordiv 4, d0 * 2 + d1 floordiv 2)>
// PRINTS: #map5 = affine_map<(d0, d1) -> (0, d1 mod 2, d0 mod 4, (d0 mod 8) mod 3)>
// PRINTS: #map6 = affine_map<(d0, d1)[s0] -> (d0 mod 4, d0 mod s0, d0 + d1 mod 2)>
// PRINTS: #map7 = affine_map<(d0, d1) -> (d0 mod 2, d1)>
// PRINTS: #set = affine_set<(d0)[s0] : (d0 - 1 >= 0, -d0 + s0 >= 0, d0 * 2 - s0 == 0)>
// PRINTS: #set1 = affine_set<(d0) : (0 == 0)>
// PRINTS: "t.maps"() {a = [#map, #map1, #map2, #map3, #map4, #map5, #map6, #map7]}
// PRINTS: "t.sets"() {a = #set, b = #set1}

// -----

// NOT-MLIR: it cannot read the least number, though it prints it.
// PRINTS: affine_map<(d0, d1) -> (-9223372036854775808, d0 + -9223372036854775808, d0 + d1 * -9223372036854775808)>
"t.op"() {least = affine_map<(i, j) -> (-9223372036854775807 - 1, i + -9223372036854775808, i + j * -9223372036854775808)>} : () -> ()
