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
