// Copies that start empty or as the original, on the stack and on the heap.
omp.private {type = private} @scratch : i64
omp.private {type = firstprivate} @seeded : i64 copy {
^bb0(%original: !llvm.ptr, %copy: !llvm.ptr):
  %value = llvm.load %original : !llvm.ptr -> i64
  llvm.store %value, %copy : i64, !llvm.ptr
  omp.yield(%copy : !llvm.ptr)
}
omp.private {type = private} @boxed : !llvm.ptr init {
^bb0(%mold: !llvm.ptr, %box: !llvm.ptr):
  %block = func.call @acquire() : () -> !llvm.ptr
  llvm.store %block, %box : !llvm.ptr, !llvm.ptr
  omp.yield(%box : !llvm.ptr)
} dealloc {
^bb0(%box: !llvm.ptr):
  %block = llvm.load %box : !llvm.ptr -> !llvm.ptr
  func.call @release(%block) : (!llvm.ptr) -> ()
  omp.yield
}

func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {
  %seven = arith.constant 7 : i64
  %other = llvm.alloca %c1 x i64 : (i64) -> !llvm.ptr
  llvm.store %seven, %b : i64, !llvm.ptr
  omp.parallel private(@seeded %b -> %mine, @boxed %other -> %box : !llvm.ptr, !llvm.ptr) {
    func.call @increase(%mine, %c1) : (!llvm.ptr, i64) -> ()
    omp.wsloop private(@scratch %b -> %cell : !llvm.ptr) reduction(@plus %a -> %sum : !llvm.ptr) {
      omp.loop_nest (%i) : i64 = (%c0) to (%seven) step (%c1) {
        llvm.store %i, %cell : i64, !llvm.ptr
        %seed = llvm.load %mine : !llvm.ptr -> i64
        func.call @increase(%cell, %seed) : (!llvm.ptr, i64) -> ()
        %term = llvm.load %cell : !llvm.ptr -> i64
        func.call @increase(%sum, %term) : (!llvm.ptr, i64) -> ()
        omp.yield
      }
    }
    omp.terminator
  }
  call @show(%a) : (!llvm.ptr) -> ()
  call @show(%b) : (!llvm.ptr) -> ()
  call @print_balance() : () -> ()
  return
}
