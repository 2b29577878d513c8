// The tests add this to each program. It calls the program's @test with two zeroed arrays, 0 and 1.
func.func private @print(i64)
func.func private @print_float(f64)
func.func private @print_balance()
func.func private @acquire() -> !llvm.ptr
func.func private @release(!llvm.ptr)
func.func private @omp_get_thread_num() -> i32

func.func private @increase(%cell: !llvm.ptr, %amount: i64) {
  %old = llvm.load %cell : !llvm.ptr -> i64
  %new = arith.addi %old, %amount : i64
  llvm.store %new, %cell : i64, !llvm.ptr
  return
}

func.func private @show(%cell: !llvm.ptr) {
  %value = llvm.load %cell : !llvm.ptr -> i64
  call @print(%value) : (i64) -> ()
  return
}

func.func private @thread() -> i64 {
  %narrow = call @omp_get_thread_num() : () -> i32
  %wide = arith.extsi %narrow : i32 to i64
  return %wide : i64
}

omp.declare_reduction @plus : i64 init {
^bb0(%mold: i64):
  %c0 = arith.constant 0 : i64
  omp.yield(%c0 : i64)
} combiner {
^bb0(%x: i64, %y: i64):
  %both = arith.addi %x, %y : i64
  omp.yield(%both : i64)
} atomic {
^bb0(%original: !llvm.ptr, %copy: !llvm.ptr):
  %share = llvm.load %copy : !llvm.ptr -> i64
  %before = llvm.atomicrmw add %original, %share monotonic : !llvm.ptr, i64
  omp.yield
}

func.func @main() -> i32 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %a = call @acquire() : () -> !llvm.ptr
  %b = call @acquire() : () -> !llvm.ptr
  call @test(%a, %b, %c0, %c1) : (!llvm.ptr, !llvm.ptr, i64, i64) -> ()
  %success = arith.constant 0 : i32
  return %success : i32
}
