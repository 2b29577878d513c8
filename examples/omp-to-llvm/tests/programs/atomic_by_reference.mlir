// `atomic` works by reference too, and a construct in a loop does not use up the stack.
// PRINTS: 45 20000
omp.declare_reduction @large : !llvm.ptr alloc {
  %count = arith.constant 1024 : i64
  %cells = llvm.alloca %count x i64 : (i64) -> !llvm.ptr
  omp.yield(%cells : !llvm.ptr)
} init {
^bb0(%mold: !llvm.ptr, %cells: !llvm.ptr):
  %c0 = arith.constant 0 : i64
  llvm.store %c0, %cells : i64, !llvm.ptr
  omp.yield(%cells : !llvm.ptr)
} combiner {
^bb0(%x: !llvm.ptr, %y: !llvm.ptr):
  %amount = llvm.load %y : !llvm.ptr -> i64
  func.call @increase(%x, %amount) : (!llvm.ptr, i64) -> ()
  omp.yield(%x : !llvm.ptr)
} atomic {
^bb0(%x: !llvm.ptr, %y: !llvm.ptr):
  %amount = llvm.load %y : !llvm.ptr -> i64
  %before = llvm.atomicrmw add %x, %amount monotonic : !llvm.ptr, i64
  omp.yield
}

func.func private @add_up(%cell: !llvm.ptr, %rounds: i64, %c0: i64, %c1: i64, %end: i64) {
  scf.for %round = %c0 to %rounds step %c1 : i64 {
    omp.wsloop nowait reduction(byref @large %cell -> %copy : !llvm.ptr) {
      omp.loop_nest (%i) : i64 = (%c0) to (%end) inclusive step (%c1) {
        func.call @increase(%copy, %i) : (!llvm.ptr, i64) -> ()
        omp.yield
      }
    }
  }
  return
}

func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {
  %c9 = arith.constant 9 : i64
  %many = arith.constant 20000 : i64
  omp.parallel {
    func.call @add_up(%a, %c1, %c0, %c1, %c9) : (!llvm.ptr, i64, i64, i64, i64) -> ()
    omp.terminator
  }
  call @add_up(%b, %many, %c0, %c1, %c1) : (!llvm.ptr, i64, i64, i64, i64) -> ()
  call @show(%a) : (!llvm.ptr) -> ()
  call @show(%b) : (!llvm.ptr) -> ()
  return
}
