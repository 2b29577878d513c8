// Blocks and switch cases that never run, which MLIR's own lowering cannot handle.
// PRINTS: 1
func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {
  cf.switch %c0 : i64, [
    default: ^print(%c0 : i64),
    0: ^print(%c1 : i64),
    0: ^print(%c0 : i64)
  ]
^print(%value: i64):
  call @print(%value) : (i64) -> ()
  return
^never(%nothing: i64):
  %sum = arith.addi %nothing, %later : i64
  cf.br ^print(%sum : i64)
^nor:
  %later = scf.execute_region -> i64 {
    cf.br ^forever
  ^forever:
    cf.br ^forever
  }
  return
}
