// Results print as one group, however they were named.
%a, %b:2 = "t.def"() : () -> (i1, i8, i16)
"t.use"(%b#1, %a#0) : (i16, i1) -> ()
// PRINTS: %0:3 = "t.def"() : () -> (i1, i8, i16)
// PRINTS: "t.use"(%0#2, %0#0)

// -----
// In a graph region a value may be used before it is defined, and by its own operation.
"t.use"(%late) : (i1) -> ()
%late = "t.def"(%late) ({
  "t.use"(%late) : (i1) -> ()
}) : (i1) -> i1
// PRINTS: "t.use"(%0)
// PRINTS: %0 = "t.def"(%0) ({

// -----
"t.holder"() ({
^entry(%x: i1):
  "t.branch"(%x)[^twice, ^once, ^twice] : (i1) -> ()
^once:
  "t.branch"()[^twice] : () -> ()
^twice(%y: i1, %z: i8):
  "t.end"() : () -> ()
^never:
  "t.use"(%late, %y) : (i1, i1) -> ()
  %late = "t.def"() : () -> i1
}) : () -> ()
// PRINTS: ^bb0(%arg0: i1):
// PRINTS: "t.branch"(%arg0)[^bb2, ^bb1, ^bb2]
// PRINTS: ^bb1:  // pred: ^bb0
// PRINTS: ^bb2(%0: i1, %1: i8):  // 3 preds: ^bb0, ^bb0, ^bb1
// PRINTS: ^bb3:  // no predecessors

// -----
// Sibling regions count on from the end of their parent region, and reuse each other's numbers.
"t.holder"() ({
^a(%x: i1):
  %first = "t.first"() : () -> i1
}, {
^a(%x: i1):
  %first = "t.second"() : () -> i1
}, {}, {^empty:}) : () -> ()
%last = "t.last"() : () -> i1
// PRINTS: %1 = "t.first"
// PRINTS: ^bb0(%arg0: i1):
// PRINTS: %1 = "t.second"
// PRINTS: ^bb0:
// PRINTS: %0 = "t.last"

// -----
"t.odd \"name\"\0A"() <[1, 2]> {z, "not bare" = 1, a = "é"} : () -> (() -> ())
// PRINTS: "t.odd \22name\22\0A"() <[1, 2]> {a = "\C3\A9", "not bare" = 1 : i64, z} : () -> (() -> ())

// -----
// An inherent attribute may stand in the dictionary.
"builtin.module"() ({^a:}) {sym_name = "listed"} : () -> ()
"builtin.module"() <{sym_name = "property"}> ({^a:}) {sym_name = "property"} : () -> ()
// PRINTS: module @listed {
// PRINTS: module @property {

// -----
// Only directly inside a module is `builtin` the default dialect.
"t.holder"() ({
  module {
    %0 = unrealized_conversion_cast to i1
  }
}) : () -> ()
// PRINTS: builtin.module {
// PRINTS: %0 = unrealized_conversion_cast to i1
