// No instruction takes three numbers at once.
// PRINTS: 300 44850 300 0
!three = !llvm.array<3 x i64>

func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {
  %many = arith.constant 300 : i64
  omp.parallel {
    omp.wsloop {
      omp.loop_nest (%i) : i64 = (%c0) to (%many) step (%c1) {
        omp.atomic.update %a : !llvm.ptr {
        ^bb0(%old: !three):
          %count = llvm.extractvalue %old[0] : !three
          %sum = llvm.extractvalue %old[2] : !three
          %more = arith.addi %count, %c1 : i64
          %greater = arith.addi %sum, %i : i64
          %half = llvm.insertvalue %more, %old[0] : !three
          %new = llvm.insertvalue %greater, %half[2] : !three
          omp.yield(%new : !three)
        }
        omp.yield
      }
    }
    omp.terminator
  }
  %nothing = llvm.mlir.zero : !three
  %sum = llvm.getelementptr %b[2] : (!llvm.ptr) -> !llvm.ptr, i64
  omp.atomic.capture memory_order(seq_cst) {
    omp.atomic.read %b = %a : !llvm.ptr, !llvm.ptr, !three
    omp.atomic.write %a = %nothing : !llvm.ptr, !three
  }
  call @show(%b) : (!llvm.ptr) -> ()
  call @show(%sum) : (!llvm.ptr) -> ()

  omp.atomic.read %a = %b memory_order(acquire) : !llvm.ptr, !llvm.ptr, !three
  call @show(%a) : (!llvm.ptr) -> ()
  omp.atomic.write %a = %nothing memory_order(release) : !llvm.ptr, !three
  call @show(%a) : (!llvm.ptr) -> ()
  return
}
