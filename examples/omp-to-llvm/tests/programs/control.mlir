// Blocks out of order, two edges to one block, several results, and names that need care.
func.func private @"swap \"them\""(%x: i64, %y: i64) -> (i64, i64) attributes {no_inline} {
  return %y, %x : i64, i64
}

func.func private @parallel.1(%n: i64) -> i64 {
  %c7 = arith.constant 7 : i64
  cf.br ^first
^second(%chosen: i64):
  %product = arith.muli %chosen, %square : i64
  return %product : i64
^first:
  %square = arith.muli %n, %n : i64
  cf.switch %n : i64, [
    default: ^second(%c7 : i64),
    -1: ^second(%n : i64),
    2: ^second(%square : i64),
    3: ^third
  ]
^third:
  %is_less = arith.cmpi slt, %n, %c7 : i64
  cf.cond_br %is_less weights([9, 1]), ^second(%n : i64), ^second(%c7 : i64)
}

func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {
  %from = arith.constant -2 : i64
  %to = arith.constant 6 : i64
  %swap = constant @"swap \"them\"" : (i64, i64) -> (i64, i64)
  %last:2 = scf.for %i = %from to %to step %c1 iter_args(%x = %c0, %y = %c1) -> (i64, i64) : i64 {
    %value = func.call @parallel.1(%i) : (i64) -> i64
    func.call @print(%value) : (i64) -> ()
    %both = arith.addi %x, %y : i64
    %next:2 = func.call_indirect %swap(%both, %y) : (i64, i64) -> (i64, i64)
    scf.yield %next#0, %next#1 : i64, i64
  }
  call @print(%last#1) : (i64) -> ()
  scf.for unsigned %i = %from to %to step %c1 : i64 {
    func.call @print(%i) : (i64) -> ()
  }
  omp.parallel reduction(@plus %a -> %copy : !llvm.ptr) {
    %thread = func.call @thread() : () -> i64
    %is_first = arith.cmpi eq, %thread, %c0 : i64
    cf.cond_br %is_first, ^early, ^late
  ^early:
    omp.terminator
  ^late:
    %amount = scf.execute_region -> i64 {
      %is_second = arith.cmpi eq, %thread, %c1 : i64
      cf.cond_br %is_second, ^small, ^large
    ^small:
      scf.yield %to : i64
    ^large:
      scf.yield %last#0 : i64
    }
    func.call @increase(%copy, %amount) : (!llvm.ptr, i64) -> ()
    omp.terminator
  }
  call @show(%a) : (!llvm.ptr) -> ()
  %is_ordered = arith.cmpi slt, %c0, %c1 : i64
  cf.assert %is_ordered, "0 is not less than 1"
  return
}
