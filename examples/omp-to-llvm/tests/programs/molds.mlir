// Each copy starts as the original was, `cleanup` is given its value, and all threads see the result.
omp.declare_reduction @from_original : i64 init {
^bb0(%mold: i64):
  omp.yield(%mold : i64)
} combiner {
^bb0(%x: i64, %y: i64):
  %both = arith.addi %x, %y : i64
  omp.yield(%both : i64)
} cleanup {
^bb0(%copy: i64):
  %c0 = arith.constant 0 : i64
  %is_positive = arith.cmpi sgt, %copy, %c0 : i64
  scf.if %is_positive {
    %mark = func.call @acquire() : () -> !llvm.ptr
  }
  omp.yield
}

func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {
  %c5 = arith.constant 5 : i64
  llvm.store %c5, %a : i64, !llvm.ptr
  omp.parallel reduction(@plus %b -> %seen : !llvm.ptr) {
    scf.for %round = %c0 to %c5 step %c1 : i64 {
      omp.wsloop reduction(@from_original %a -> %copy : !llvm.ptr) {
        omp.loop_nest (%i) : i64 = (%c0) to (%round) step (%c1) {
          func.call @increase(%copy, %i) : (!llvm.ptr, i64) -> ()
          omp.yield
        }
      }
      %now = llvm.load %a : !llvm.ptr -> i64
      func.call @increase(%seen, %now) : (!llvm.ptr, i64) -> ()
    }
    omp.terminator
  }
  call @show(%a) : (!llvm.ptr) -> ()
  call @show(%b) : (!llvm.ptr) -> ()
  call @print_balance() : () -> ()
  return
}
