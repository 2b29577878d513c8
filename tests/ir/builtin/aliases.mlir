// The aliases that the printer invents. They are defined by depth, then by name, and numbered by
// first mention; an op's regions come before its types, and those before its attributes.

"t.outer"() ({
  "t.inner"() {a = affine_map<() -> (1)>} : () -> ()
}) {a = affine_set<() : (3 == 0)>, b = affine_map<() -> (3)>} : () -> memref<i8, affine_map<() -> (2)>>

// PRINTS: #map = affine_map<() -> (1)>
// PRINTS: #map1 = affine_map<() -> (2)>
// PRINTS: #map2 = affine_map<() -> (3)>
// PRINTS: #set = affine_set<() : (3 == 0)>
// PRINTS: %0 = "t.outer"() ({
// PRINTS: "t.inner"() {a = #map}
// PRINTS: }) {a = #set, b = #map2} : () -> memref<i8, #map1>

// -----

"t.depth"() {
  a = distinct[7]<[affine_map<() -> (1)>]>, b = distinct[5]<1>, c = distinct[3]<>, d = distinct[5]<1>,
  e = loc(callsite("callee" at "caller"))
} : () -> ()

// PRINTS: #distinct = distinct[0]<1 : i64>
// PRINTS: #loc = loc("callee")
// PRINTS: #loc1 = loc("caller")
// PRINTS: #map = affine_map<() -> (1)>
// PRINTS: #loc2 = loc(callsite(#loc at #loc1))
// PRINTS: #distinct1 = distinct[1]<[#map]>
// PRINTS: "t.depth"() {a = #distinct1, b = #distinct, c = distinct[2]<>, d = #distinct, e = #loc2}

// -----

"t.tuples"() : () -> (
  tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>,
  tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>)

// PRINTS: !tuple = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>
// PRINTS: %0:2 = "t.tuples"() : () -> (tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>, !tuple)

// -----
// The properties of an unregistered op use aliases, but do not cause them.

"t.properties"() <{p = affine_map<() -> (1)>, q = affine_map<() -> (2)>}> {a = affine_map<() -> (2)>} : () -> ()

// PRINTS: #map = affine_map<() -> (2)>
// PRINTS: "t.properties"() <{p = affine_map<() -> (1)>, q = #map}> {a = #map}
