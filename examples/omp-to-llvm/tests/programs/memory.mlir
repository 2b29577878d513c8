// Each form of the `llvm` ops.
func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {
  %c6 = arith.constant 6 : i64
  %c4 = arith.constant 4 : i32
  %cells = llvm.alloca %c4 x i64 {alignment = 64 : i64} : (i32) -> !llvm.ptr
  %end = llvm.getelementptr inbounds|nuw %cells[%c4] : (!llvm.ptr, i32) -> !llvm.ptr, i64
  %last = llvm.getelementptr inbounds %end[-8] : (!llvm.ptr) -> !llvm.ptr, i8
  %same = llvm.getelementptr nusw %last[%c0] : (!llvm.ptr, i64) -> !llvm.ptr, f64
  llvm.store volatile %c6, %last : i64, !llvm.ptr
  llvm.store %c6, %a atomic release {alignment = 8 : i64} : i64, !llvm.ptr
  %six = llvm.load volatile %same atomic syncscope("singlethread") acquire {alignment = 8 : i64} : !llvm.ptr -> i64
  %0 = llvm.atomicrmw _xor %a, %c1 seq_cst : !llvm.ptr, i64
  %1 = llvm.atomicrmw volatile nand %a, %six acq_rel : !llvm.ptr, i64
  %2 = llvm.atomicrmw umin %a, %0 syncscope("singlethread") monotonic {alignment = 8 : i64} : !llvm.ptr, i64
  %3 = llvm.atomicrmw uinc_wrap %a, %2 monotonic : !llvm.ptr, i64
  call @print(%1) : (i64) -> ()
  call @print(%2) : (i64) -> ()
  call @show(%a) : (!llvm.ptr) -> ()
  %half = arith.constant 0.5 : f64
  %4 = llvm.atomicrmw fadd %b, %half monotonic : !llvm.ptr, f64
  %5 = llvm.atomicrmw fmax %b, %4 monotonic : !llvm.ptr, f64
  call @print_float(%5) : (f64) -> ()
  return
}
