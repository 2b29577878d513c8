// Regions that one thread runs, or one at a time.
omp.critical.declare @tally hint(contended)

func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {
  %many = arith.constant 500 : i64
  %last = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  omp.parallel num_threads(%three : i32) proc_bind(close) {
    scf.for %i = %c0 to %many step %c1 : i64 {
      omp.critical(@tally) {
        func.call @increase(%a, %c1) : (!llvm.ptr, i64) -> ()
        omp.critical {
          func.call @increase(%b, %i) : (!llvm.ptr, i64) -> ()
          omp.terminator
        }
        omp.terminator
      }
    }
    omp.flush
    omp.barrier
    omp.single {
      func.call @show(%a) : (!llvm.ptr) -> ()
      func.call @show(%b) : (!llvm.ptr) -> ()
      omp.terminator
    }
    omp.master {
      %thread = func.call @thread() : () -> i64
      func.call @print(%thread) : (i64) -> ()
      omp.terminator
    }
    omp.barrier
    omp.masked filter(%last : i32) {
      %thread = func.call @thread() : () -> i64
      func.call @print(%thread) : (i64) -> ()
      omp.terminator
    }
    omp.terminator
  }
  return
}
