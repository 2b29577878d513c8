// FLAGS: --convert-scf-to-openmp
// DIALECTS: llvm memref omp

// A maximum starts from minus infinity, and its variable is allocated outside the loop around it.
func.func @maximum(%n: index, %v: f32) {
  scf.for %k = %n to %n step %n {
    %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%v) -> f32 {
      scf.reduce(%v : f32) {
      ^bb0(%a: f32, %b: f32):
        %less = arith.cmpf olt, %a, %b : f32
        %m = arith.select %less, %b, %a : f32
        scf.reduce.return %m : f32
      }
    }
  }
  return
}
// BECOMES
omp.declare_reduction @__scf_reduction : f32 init {
^bb0(%unused: f32):
  %least = arith.constant 0xFF800000 : f32
  omp.yield(%least : f32)
} combiner {
^bb0(%a: f32, %b: f32):
  %less = arith.cmpf olt, %a, %b : f32
  %m = arith.select %less, %b, %a : f32
  omp.yield(%m : f32)
}
func.func @maximum(%n: index, %v: f32) {
  %one = llvm.mlir.constant(1 : i64) : i64
  %total = llvm.alloca %one x f32 : (i64) -> !llvm.ptr
  scf.for %k = %n to %n step %n {
    llvm.store %v, %total : f32, !llvm.ptr
    omp.parallel {
      omp.wsloop reduction(@__scf_reduction %total -> %own : !llvm.ptr) {
        omp.loop_nest (%i) : index = (%n) to (%n) step (%n) {
          %a = llvm.load %own : !llvm.ptr -> f32
          %less = arith.cmpf olt, %a, %v : f32
          %m = arith.select %less, %v, %a : f32
          llvm.store %m, %own : f32, !llvm.ptr
          omp.yield
        }
      }
      omp.terminator
    }
    %r = llvm.load %total : !llvm.ptr -> f32
  }
  return
}

// -----

func.func @stack(%n: index) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
    %m = memref.alloca() : memref<i8>
  }
  return
}
// BECOMES
func.func @stack(%n: index) {
  omp.parallel {
    omp.wsloop {
      omp.loop_nest (%i, %j) : index = (%n, %n) to (%n, %n) step (%n, %n) collapse(2) {
        %top = llvm.intr.stacksave : !llvm.ptr
        %m = memref.alloca() : memref<i8>
        llvm.intr.stackrestore %top : !llvm.ptr
        omp.yield
      }
    }
    omp.terminator
  }
  return
}

// -----

// With these flags a thread can start from neither NaN nor an infinity. An integer is combined atomically.
func.func @starts(%n: index, %x: f16, %k: i16) {
  %r:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %k) -> (f16, i16) {
    scf.reduce(%x, %k : f16, i16) {
    ^bb0(%a: f16, %b: f16):
      %m = arith.minnumf %a, %b fastmath<nnan,ninf> : f16
      scf.reduce.return %m : f16
    }, {
    ^bb0(%a: i16, %b: i16):
      %m = arith.minui %a, %b : i16
      scf.reduce.return %m : i16
    }
  }
  return
}
// BECOMES
omp.declare_reduction @__scf_reduction : f16 init {
^bb0(%unused: f16):
  %most = arith.constant 65504.0 : f16
  omp.yield(%most : f16)
} combiner {
^bb0(%a: f16, %b: f16):
  %m = arith.minnumf %a, %b fastmath<nnan,ninf> : f16
  omp.yield(%m : f16)
}
omp.declare_reduction @__scf_reduction_0 : i16 init {
^bb0(%unused: i16):
  %most = arith.constant -1 : i16
  omp.yield(%most : i16)
} combiner {
^bb0(%a: i16, %b: i16):
  %m = arith.minui %a, %b : i16
  omp.yield(%m : i16)
} atomic {
^bb0(%total: !llvm.ptr, %own: !llvm.ptr):
  %b = llvm.load %own : !llvm.ptr -> i16
  %old = llvm.atomicrmw umin %total, %b monotonic : !llvm.ptr, i16
  omp.yield
}
func.func @starts(%n: index, %x: f16, %k: i16) {
  %one = llvm.mlir.constant(1 : i64) : i64
  %ks = llvm.alloca %one x i16 : (i64) -> !llvm.ptr
  %once = llvm.mlir.constant(1 : i64) : i64
  %xs = llvm.alloca %once x f16 : (i64) -> !llvm.ptr
  llvm.store %x, %xs : f16, !llvm.ptr
  llvm.store %k, %ks : i16, !llvm.ptr
  omp.parallel {
    omp.wsloop reduction(@__scf_reduction %xs -> %own_x, @__scf_reduction_0 %ks -> %own_k : !llvm.ptr, !llvm.ptr) {
      omp.loop_nest (%i) : index = (%n) to (%n) step (%n) {
        %a = llvm.load %own_x : !llvm.ptr -> f16
        %b = llvm.load %own_k : !llvm.ptr -> i16
        %c = arith.minnumf %a, %x fastmath<nnan,ninf> : f16
        %d = arith.minui %b, %k : i16
        llvm.store %c, %own_x : f16, !llvm.ptr
        llvm.store %d, %own_k : i16, !llvm.ptr
        omp.yield
      }
    }
    omp.terminator
  }
  %r = llvm.load %xs : !llvm.ptr -> f16
  %s = llvm.load %ks : !llvm.ptr -> i16
  return
}
