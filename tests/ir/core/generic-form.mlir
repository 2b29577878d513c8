// FLAGS: --mlir-print-op-generic

// The generic form uses no number twice, and counts the last region first.
"t.holder"() ({
^a(%x: i1):
  %v = "t.first"() : () -> i1
}, {
^a(%x: i1):
  %v = "t.second"() : () -> i1
}) : () -> ()
module @m {}
// PRINTS: "builtin.module"() ({
// PRINTS: ^bb0(%arg1: i1):
// PRINTS: %1 = "t.first"
// PRINTS: ^bb0(%arg0: i1):
// PRINTS: %0 = "t.second"
// PRINTS: "builtin.module"() <{sym_name = "m"}> ({
