// Loops that span their whole type, and one that runs more often than its type can count.
// PRINTS: 65536 4 -2
func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {
  %least = arith.constant -128 : i8
  %most = arith.constant 127 : i8
  %up = arith.constant 1 : i8
  %down = arith.constant -1 : i8
  %min = arith.constant -9223372036854775808 : i64
  %max = arith.constant 9223372036854775807 : i64
  %quarter = arith.constant 4611686018427387904 : i64
  %third = llvm.getelementptr %b[1] : (!llvm.ptr) -> !llvm.ptr, i64
  omp.parallel {
    omp.wsloop reduction(@plus %a -> %copy : !llvm.ptr) {
      omp.loop_nest (%i, %j) : i8 = (%least, %most) to (%most, %least) inclusive step (%up, %down) collapse(2) {
        func.call @increase(%copy, %c1) : (!llvm.ptr, i64) -> ()
        omp.yield
      }
    }
    omp.wsloop reduction(@plus %b -> %copy : !llvm.ptr) {
      omp.loop_nest (%i) : i64 = (%min) to (%max) step (%quarter) {
        func.call @increase(%copy, %c1) : (!llvm.ptr, i64) -> ()
        omp.yield
      }
    }
    // The two values are 2^63 - 1 and -1, whose sum is 2^63 - 2.
    omp.wsloop reduction(@plus %third -> %copy : !llvm.ptr) {
      omp.loop_nest (%i) : i64 = (%max) to (%min) step (%min) {
        func.call @increase(%copy, %i) : (!llvm.ptr, i64) -> ()
        omp.yield
      }
    }
    omp.terminator
  }
  call @increase(%third, %min) : (!llvm.ptr, i64) -> ()
  call @show(%a) : (!llvm.ptr) -> ()
  call @show(%b) : (!llvm.ptr) -> ()
  call @show(%third) : (!llvm.ptr) -> ()
  return
}
