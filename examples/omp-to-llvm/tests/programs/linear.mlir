// A variable starts at 7 and falls by 3. Each iteration adds it up, and then takes the step itself.
// PRINTS: -65 -23 -65 -23 -23 -2
omp.private {type = private} @counter : i64

func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {
  %seven = arith.constant 7 : i64
  %ten = arith.constant 10 : i64
  %step = arith.constant -3 : i32
  %fall = arith.constant -3 : i64
  llvm.store %seven, %b : i64, !llvm.ptr
  omp.parallel {
    omp.wsloop linear(%b = %step : !llvm.ptr) schedule(dynamic) reduction(@plus %a -> %sum : !llvm.ptr) {
      omp.loop_nest (%i) : i64 = (%c0) to (%ten) step (%c1) {
        %value = llvm.load %b : !llvm.ptr -> i64
        func.call @increase(%sum, %value) : (!llvm.ptr, i64) -> ()
        func.call @increase(%b, %fall) : (!llvm.ptr, i64) -> ()
        omp.yield
      }
    } {linear_var_types = [i64]}
    omp.terminator
  }
  call @show(%a) : (!llvm.ptr) -> ()
  call @show(%b) : (!llvm.ptr) -> ()

  %two = arith.constant 2 : i64
  %five = arith.constant 5 : i64
  llvm.store %c0, %a : i64, !llvm.ptr
  llvm.store %seven, %b : i64, !llvm.ptr
  omp.simd linear(%b = %step : !llvm.ptr) {
    omp.loop_nest (%i, %j) : i64 = (%c0, %c0) to (%two, %five) step (%c1, %c1) collapse(2) {
      %value = llvm.load %b : !llvm.ptr -> i64
      func.call @increase(%a, %value) : (!llvm.ptr, i64) -> ()
      func.call @increase(%b, %fall) : (!llvm.ptr, i64) -> ()
      omp.yield
    }
  } {linear_var_types = [i64]}
  call @show(%a) : (!llvm.ptr) -> ()
  call @show(%b) : (!llvm.ptr) -> ()

  // With no iteration it stays.
  omp.simd linear(%b = %step : !llvm.ptr) {
    omp.loop_nest (%i) : i64 = (%c0) to (%c0) step (%c1) { omp.yield }
  } {linear_var_types = [i64]}
  call @show(%b) : (!llvm.ptr) -> ()

  // A counter, as Flang has it, runs through 7, 4 and 1.
  omp.simd linear(%b = %step : !llvm.ptr) private(@counter %b -> %own : !llvm.ptr) {
    omp.loop_nest (%i) : i64 = (%seven) to (%c0) step (%fall) {
      llvm.store %i, %own : i64, !llvm.ptr
      omp.yield
    }
  } {linear_var_types = [i64]}
  call @show(%b) : (!llvm.ptr) -> ()
  return
}
