// FLAGS: --mlir-print-debuginfo

// An alias may be defined after its use. That of an argument is printed in full.
module {
  "t.holder"() ({
  ^a(%x: i1 loc(#argument)):
    "t.end"() : () -> () loc(#end)
  }) : () -> () loc("holder")
} loc(unknown)
#argument = loc("a.c":1:2)
#end = loc("a.c":3:4)
// PRINTS: ^bb0(%arg0: i1 loc("a.c":1:2)):
// PRINTS: "t.end"() : () -> () loc(#loc3)
// PRINTS: #loc3 = loc("a.c":3:4)
