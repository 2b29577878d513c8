// What one thread computes reaches the variables of all.
// PRINTS: 126
llvm.func @copy(%to: !llvm.ptr, %from: !llvm.ptr) {
  %value = llvm.load %from : !llvm.ptr -> i64
  llvm.store %value, %to : i64, !llvm.ptr
  llvm.return
}

func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {
  %three = arith.constant 3 : i32
  %answer = arith.constant 42 : i64
  omp.parallel num_threads(%three : i32) reduction(@plus %a -> %sum : !llvm.ptr) {
    omp.single copyprivate(%sum -> @copy : !llvm.ptr) {
      llvm.store %answer, %sum : i64, !llvm.ptr
      omp.terminator
    }
    omp.terminator
  }
  call @show(%a) : (!llvm.ptr) -> ()
  return
}
