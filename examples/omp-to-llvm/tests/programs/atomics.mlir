// Updates that are one instruction and that are a loop, and each kind of capture.
func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {
  %many = arith.constant 300 : i64
  %half = arith.constant 0.5 : f64
  %real = llvm.getelementptr %b[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %seen = llvm.getelementptr %b[2] : (!llvm.ptr) -> !llvm.ptr, i64
  omp.parallel {
    scf.for %i = %c0 to %many step %c1 : i64 {
      omp.atomic.update %a : !llvm.ptr {
      ^bb0(%old: i64):
        %new = arith.addi %i, %old : i64
        omp.yield(%new : i64)
      }
      omp.atomic.update memory_order(seq_cst) %real : !llvm.ptr {
      ^bb0(%old: f64):
        %more = arith.addf %old, %half : f64
        %new = arith.addf %more, %half : f64
        omp.yield(%new : f64)
      }
    }
    omp.terminator
  }
  call @show(%a) : (!llvm.ptr) -> ()
  %total = llvm.load %real : !llvm.ptr -> f64
  call @print_float(%total) : (f64) -> ()

  omp.atomic.write %b = %c1 memory_order(release) : !llvm.ptr, i64
  omp.atomic.capture {
    omp.atomic.update %b : !llvm.ptr {
    ^bb0(%old: i64):
      %new = arith.subi %many, %old : i64
      omp.yield(%new : i64)
    }
    omp.atomic.read %seen = %b : !llvm.ptr, !llvm.ptr, i64
  }
  call @show(%seen) : (!llvm.ptr) -> ()
  omp.atomic.capture {
    omp.atomic.read %seen = %b : !llvm.ptr, !llvm.ptr, i64
    omp.atomic.update %b : !llvm.ptr {
    ^bb0(%old: i64):
      %new = arith.subi %old, %c1 : i64
      omp.yield(%new : i64)
    }
  }
  call @show(%seen) : (!llvm.ptr) -> ()
  omp.atomic.capture {
    omp.atomic.read %seen = %b : !llvm.ptr, !llvm.ptr, i64
    omp.atomic.write %b = %many : !llvm.ptr, i64
  }
  call @show(%seen) : (!llvm.ptr) -> ()
  omp.atomic.read %seen = %b memory_order(acquire) : !llvm.ptr, !llvm.ptr, i64
  call @show(%seen) : (!llvm.ptr) -> ()
  return
}
