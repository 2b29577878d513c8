// FLAGS: --convert-to-llvm

omp.private {type = private} @own : i32

// As Flang writes `simd linear(i)` for the loop's own counter: the last iteration sets the original.
func.func @main() -> i32 {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %ten = llvm.mlir.constant(10 : i32) : i32
  %i = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %zero, %i : i32, !llvm.ptr
  omp.simd linear(%i = %one : !llvm.ptr) private(@own %i -> %mine : !llvm.ptr) {
    omp.loop_nest (%k) : i32 = (%one) to (%ten) inclusive step (%one) {
      %next = llvm.add %k, %one : i32
      llvm.store %next, %mine : i32, !llvm.ptr
      llvm.store %next, %i : i32, !llvm.ptr
      omp.yield
    }
  } {linear_var_types = [i32]}
  %last = llvm.load %i : !llvm.ptr -> i32
  %eleven = llvm.mlir.constant(11 : i32) : i32
  %holds = llvm.icmp "eq" %last, %eleven : i32
  cf.assert %holds, "the counter ends one step beyond the last iteration"
  return %zero : i32
}
