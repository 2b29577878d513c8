// Teams within teams, constructs outside any team or in a function of their own, and `if`.
func.func private @orphans(%cell: !llvm.ptr, %c0: i64, %c1: i64) {
  %c50 = arith.constant 50 : i64
  omp.wsloop reduction(@plus %cell -> %copy : !llvm.ptr) {
    omp.loop_nest (%i) : i64 = (%c0) to (%c50) step (%c1) {
      omp.parallel reduction(@plus %copy -> %inner : !llvm.ptr) {
        func.call @increase(%inner, %i) : (!llvm.ptr, i64) -> ()
        omp.terminator
      }
      omp.yield
    }
  }
  omp.barrier
  omp.sections reduction(@plus %cell -> %copy : !llvm.ptr) {
    omp.section {
    ^bb0(%own: !llvm.ptr):
      func.call @increase(%own, %c50) : (!llvm.ptr, i64) -> ()
      omp.terminator
    }
    omp.terminator
  }
  return
}

func.func private @count_threads(%cell: !llvm.ptr, %c1: i64, %wanted: i32, %condition: i1) {
  omp.parallel if(%condition) num_threads(%wanted : i32) reduction(@plus %cell -> %copy : !llvm.ptr) {
    func.call @increase(%copy, %c1) : (!llvm.ptr, i64) -> ()
    omp.terminator
  }
  call @show(%cell) : (!llvm.ptr) -> ()
  omp.parallel reduction(@plus %cell -> %copy : !llvm.ptr) {
    func.call @increase(%copy, %c1) : (!llvm.ptr, i64) -> ()
    omp.terminator
  }
  call @show(%cell) : (!llvm.ptr) -> ()
  return
}

func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {
  %c3 = arith.constant 3 : i32
  %true = arith.constant true
  %false = arith.constant false
  call @count_threads(%b, %c1, %c3, %true) : (!llvm.ptr, i64, i32, i1) -> ()
  call @count_threads(%b, %c1, %c3, %false) : (!llvm.ptr, i64, i32, i1) -> ()
  omp.parallel num_threads(%c3 : i32) reduction(@plus %b -> %outer : !llvm.ptr) {
    %thread = func.call @thread() : () -> i64
    omp.parallel reduction(@plus %outer -> %inner : !llvm.ptr) {
      func.call @increase(%inner, %thread) : (!llvm.ptr, i64) -> ()
      func.call @increase(%inner, %c1) : (!llvm.ptr, i64) -> ()
      omp.terminator
    }
    omp.terminator
  }
  call @show(%b) : (!llvm.ptr) -> ()
  omp.parallel {
    omp.terminator
  }
  call @orphans(%a, %c0, %c1) : (!llvm.ptr, i64, i64) -> ()
  call @show(%a) : (!llvm.ptr) -> ()
  omp.parallel {
    func.call @orphans(%a, %c0, %c1) : (!llvm.ptr, i64, i64) -> ()
    omp.terminator
  }
  call @show(%a) : (!llvm.ptr) -> ()
  return
}
