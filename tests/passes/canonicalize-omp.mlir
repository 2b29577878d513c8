// FLAGS: --canonicalize
// DIALECTS: omp func

func.func @updates(%x: memref<i8>, %new: i8) {
  omp.atomic.update %x : memref<i8> {
  ^bb0(%old: i8):
    omp.yield(%old : i8)
  }
  omp.atomic.update memory_order(release) %x : memref<i8> {
  ^bb0(%old: i8):
    omp.yield(%new : i8)
  }
  return
}
// BECOMES
func.func @updates(%x: memref<i8>, %new: i8) {
  omp.atomic.write %x = %new memory_order(release) : memref<i8>, i8
  return
}

// -----

// One orders other accesses, and the other is half of a capture.
func.func @stay(%x: memref<i8>, %v: memref<i8>) {
  omp.atomic.update memory_order(seq_cst) %x : memref<i8> {
  ^bb0(%old: i8):
    omp.yield(%old : i8)
  }
  omp.atomic.capture {
    omp.atomic.update %x : memref<i8> {
    ^bb0(%old: i8):
      omp.yield(%old : i8)
    }
    omp.atomic.read %v = %x : memref<i8>, memref<i8>, i8
  }
  return
}

// -----

// A loop that does nothing goes with its wrapper, or not at all.
func.func @idle(%n: i32) {
  omp.loop {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  omp.simd {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  return
}
// BECOMES
func.func @idle(%n: i32) {
  omp.loop {
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  return
}

// -----

// Each of the first three loops is a barrier, or sets a variable. The last waits for what the team does anyway.
func.func @barriers(%n: i32, %x: memref<i32>) {
  omp.parallel {
    omp.wsloop { omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) { omp.yield } }
    omp.workshare { omp.terminator }
    omp.wsloop linear(%x = %n : memref<i32>) nowait {
      omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) { omp.yield }
    } {linear_var_types = [i32]}
    omp.wsloop nowait { omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) { omp.yield } }
    func.call @barriers(%n, %x) : (i32, memref<i32>) -> ()
    omp.wsloop { omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) { omp.yield } }
    omp.terminator
  }
  return
}
// BECOMES
func.func @barriers(%n: i32, %x: memref<i32>) {
  omp.parallel {
    omp.wsloop { omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) { omp.yield } }
    omp.workshare { omp.terminator }
    omp.wsloop linear(%x = %n : memref<i32>) nowait {
      omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) { omp.yield }
    } {linear_var_types = [i32]}
    func.call @barriers(%n, %x) : (i32, memref<i32>) -> ()
    omp.terminator
  }
  return
}

// -----

// Combining with the neutral value need not leave the variable as it was.
omp.declare_reduction @last : i32 init { ^bb0(%a: i32): omp.yield(%a : i32) }
  combiner { ^bb0(%a: i32, %b: i32): omp.yield(%b : i32) }
func.func @reduces(%p: !llvm.ptr) {
  omp.parallel reduction(@last %p -> %q : !llvm.ptr) { omp.terminator }
  return
}

// -----

// The team stays, and with it what makes it composite.
func.func @idle(%n: index) {
  omp.teams {
    omp.parallel {
      "x.use"(%n) : (index) -> ()
      omp.distribute {
        omp.wsloop nowait {
          omp.loop_nest (%i) : index = (%n) to (%n) step (%n) {
            omp.yield
          }
        } {omp.composite}
      } {omp.composite}
      omp.terminator
    } {omp.composite}
    omp.terminator
  }
  return
}
