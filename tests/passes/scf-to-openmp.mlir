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
        memref.alloca_scope {
          %m = memref.alloca() : memref<i8>
        }
        omp.yield
      }
    }
    omp.terminator
  }
  return
}
