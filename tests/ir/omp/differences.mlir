// DIALECTS: omp

// NOT-MLIR: it reads the attributes of a loop nest, but does not print them.
%n = "demo.value"() : () -> i32
omp.simd {
  omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  } {demo.kept}
}
// PRINTS: } {demo.kept}

// -----

// NOT-MLIR: it ignores an unknown map type without a word.
%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{'tofro' is not a map type}}
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(tofro) capture(ByRef) -> memref<i32>

// -----

// NOT-MLIR: it says only that the attribute is missing.
%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{invalid clause value: 'ByName'}}
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(to) capture(ByName) -> memref<i32>

// -----

// NOT-MLIR: it fails with no message.
%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{invalid clause value: 'in'}}
omp.taskwait depend(in -> %x : memref<i32>)

// -----

// NOT-MLIR: it fails with no message.
// expected-error @below {{expected ':'}}
omp.loop order(reproducible concurrent) {}

// -----

// NOT-MLIR: it crashes.
%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{expected as many depend values as depend variables}}
"omp.taskwait"(%x) : (memref<i32>) -> ()

// -----

// NOT-MLIR: it crashes.
// expected-error @below {{a schedule chunk size or modifier needs a schedule kind}}
omp.wsloop {} {schedule_simd}

// -----

// NOT-MLIR: it crashes.
%n = "demo.value"() : () -> i32
// expected-error @below {{Ill-formed type attributes for linear variables}}
omp.simd linear(%n = %n : i32) {}

// -----

// NOT-MLIR: it crashes.
%n = "demo.value"() : () -> i32
// expected-error @below {{Canonical loop region must have exactly one argument}}
"omp.canonical_loop"(%n) ({}) : (i32) -> ()

// -----

// NOT-MLIR: it crashes on a user of a loop's name that is no transformation.
%loop = omp.new_cli
"demo.use"(%loop) : (!omp.cli) -> ()

// -----

// NOT-MLIR: it refuses an empty list of alignments or of reductions. Here that is the same as none.
"omp.parallel"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0>, reduction_syms = []}> ({
  omp.terminator
}) : () -> ()
// expected-error @below {{unexpected reduction symbol references}}
omp.parallel {
  omp.terminator
} {reduction_syms = [@add]}

// -----

// NOT-MLIR: it always has `llvm`. Unregistered, a function is found, but its type is not checked.
"llvm.func"() <{function_type = !llvm.func<void (ptr, ptr)>, sym_name = "copy", unnamed_addr = 0 : i64}> ({}) : () -> ()
%x = "demo.value"() : () -> !llvm.ptr
omp.single copyprivate(%x -> @copy : !llvm.ptr) {
  omp.terminator
}

// -----

// NOT-MLIR: it accepts this deadlock.
// expected-note @below {{the enclosing region is here}}
omp.critical {
  // expected-error @below {{cannot be nested inside a critical region of the same name}}
  omp.critical {
    omp.terminator
  }
  omp.terminator
}

// -----

// NOT-MLIR: it looks for the privatizers of `omp.parallel` and `omp.simd` alone.
%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{failed to lookup privatizer op with symbol: '@own'}}
omp.task private(@own %x -> %mine : memref<i32>) {
  omp.terminator
}

// -----

// NOT-MLIR: it prints the custom form, which has no place for the modifier.
"omp.parallel"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0>, private_needs_barrier}> ({
  omp.terminator
}) : () -> ()
// PRINTS: private_needs_barrier

// -----

// NOT-MLIR: it prints only the hints that it has names for.
"omp.critical.declare"() <{hint = 65538 : i64, sym_name = "m"}> : () -> ()
// PRINTS: hint = 65538
