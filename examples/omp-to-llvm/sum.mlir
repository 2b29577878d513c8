// Prints 1 + 2 + ... + 1000.
func.func private @print(i64)

omp.declare_reduction @plus : i64 init {
^bb0(%mold: i64):
  %c0 = arith.constant 0 : i64
  omp.yield(%c0 : i64)
} combiner {
^bb0(%x: i64, %y: i64):
  %both = arith.addi %x, %y : i64
  omp.yield(%both : i64)
}

func.func @main() -> i32 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c1000 = arith.constant 1000 : i64
  %total = llvm.alloca %c1 x i64 : (i64) -> !llvm.ptr
  llvm.store %c0, %total : i64, !llvm.ptr
  omp.parallel {
    omp.wsloop reduction(@plus %total -> %copy : !llvm.ptr) {
      omp.loop_nest (%i) : i64 = (%c1) to (%c1000) inclusive step (%c1) {
        %before = llvm.load %copy : !llvm.ptr -> i64
        %after = arith.addi %before, %i : i64
        llvm.store %after, %copy : i64, !llvm.ptr
        omp.yield
      }
    }
    omp.terminator
  }
  %answer = llvm.load %total : !llvm.ptr -> i64
  call @print(%answer) : (i64) -> ()
  %success = arith.constant 0 : i32
  return %success : i32
}
