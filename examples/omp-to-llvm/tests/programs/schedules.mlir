// Each schedule runs each iteration once.
func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {
  %many = arith.constant 1000 : i64
  %three = arith.constant 3 : i64
  omp.parallel {
    omp.wsloop schedule(dynamic) reduction(@plus %a -> %sum : !llvm.ptr) {
      omp.loop_nest (%i) : i64 = (%c0) to (%many) step (%c1) {
        func.call @increase(%sum, %i) : (!llvm.ptr, i64) -> ()
        omp.yield
      }
    }
    omp.single {
      func.call @show(%a) : (!llvm.ptr) -> ()
      omp.terminator
    }
    omp.wsloop schedule(dynamic = %three : i64, monotonic) reduction(@plus %a -> %sum : !llvm.ptr) {
      omp.loop_nest (%i) : i64 = (%c1) to (%many) step (%three) {
        func.call @increase(%sum, %i) : (!llvm.ptr, i64) -> ()
        omp.yield
      }
    }
    omp.single {
      func.call @show(%a) : (!llvm.ptr) -> ()
      omp.terminator
    }
    omp.wsloop schedule(guided = %three : i64) reduction(@plus %a -> %sum : !llvm.ptr) {
      omp.loop_nest (%i) : i64 = (%three) to (%many) step (%c1) {
        func.call @increase(%sum, %i) : (!llvm.ptr, i64) -> ()
        omp.yield
      }
    }
    omp.single {
      func.call @show(%a) : (!llvm.ptr) -> ()
      omp.terminator
    }
    omp.wsloop schedule(dynamic) reduction(@plus %a -> %sum : !llvm.ptr) {
      omp.loop_nest (%i) : i64 = (%many) to (%c0) step (%c1) {
        func.call @increase(%sum, %i) : (!llvm.ptr, i64) -> ()
        omp.yield
      }
    }
    omp.single {
      func.call @show(%a) : (!llvm.ptr) -> ()
      omp.terminator
    }
    omp.wsloop schedule(runtime) reduction(@plus %a -> %sum : !llvm.ptr) {
      omp.loop_nest (%i) : i64 = (%c0) to (%many) step (%three) {
        func.call @increase(%sum, %i) : (!llvm.ptr, i64) -> ()
        omp.yield
      }
    }
    omp.single {
      func.call @show(%a) : (!llvm.ptr) -> ()
      omp.terminator
    }
    omp.wsloop schedule(auto) reduction(@plus %a -> %sum : !llvm.ptr) {
      omp.loop_nest (%i) : i64 = (%c0) to (%three) step (%c1) {
        func.call @increase(%sum, %i) : (!llvm.ptr, i64) -> ()
        omp.yield
      }
    }
    omp.single {
      func.call @show(%a) : (!llvm.ptr) -> ()
      omp.terminator
    }
    omp.wsloop reduction(@plus %b -> %part : !llvm.ptr) {
      omp.simd simdlen(4) reduction(@plus %part -> %lane : !llvm.ptr) {
        omp.loop_nest (%i) : i64 = (%c0) to (%many) step (%c1) {
          func.call @increase(%lane, %i) : (!llvm.ptr, i64) -> ()
          omp.yield
        }
      } {omp.composite}
    } {omp.composite}
    omp.terminator
  }
  omp.simd reduction(@plus %a -> %sum : !llvm.ptr) {
    omp.loop_nest (%i) : i64 = (%c0) to (%many) step (%three) {
      func.call @increase(%sum, %i) : (!llvm.ptr, i64) -> ()
      omp.yield
    }
  }
  call @show(%a) : (!llvm.ptr) -> ()
  call @show(%b) : (!llvm.ptr) -> ()
  return
}
