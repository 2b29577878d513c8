// FLAGS: --inline --sccp
// DIALECTS: func llvm

// One callee gets a copy, and a linker may replace the other.
func.func private @clobber(%p: !llvm.ptr {llvm.byval = i8}, %x: i8) {
  llvm.store %x, %p : i8, !llvm.ptr
  return
}
func.func @usual() -> i8 attributes {llvm.linkage = #llvm.linkage<weak>} {
  %one = llvm.mlir.constant(1 : i8) : i8
  return %one : i8
}
func.func @f(%p: !llvm.ptr) {
  %x = call @usual() : () -> i8
  call @clobber(%p, %x) : (!llvm.ptr, i8) -> ()
  return
}
