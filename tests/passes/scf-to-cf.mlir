// FLAGS: --convert-scf-to-cf

func.func @count(%a: i8, %n: i8) -> i8 {
  %one = arith.constant 1 : i8
  %r = scf.for unsigned %i = %a to %n step %one iter_args(%s = %a) -> i8 : i8 {
    %c = arith.cmpi eq, %i, %s : i8
    %t = scf.if %c -> i8 { scf.yield %i : i8 } else { scf.yield %s : i8 }
    scf.yield %t : i8
  }
  return %r : i8
}
// BECOMES
func.func @count(%a: i8, %n: i8) -> i8 {
  %one = arith.constant 1 : i8
  cf.br ^test(%a, %a : i8, i8)
^test(%i: i8, %s: i8):
  %more = arith.cmpi ult, %i, %n : i8
  cf.cond_br %more, ^body, ^end(%s : i8)
^body:
  %c = arith.cmpi eq, %i, %s : i8
  cf.cond_br %c, ^then, ^else
^then:
  cf.br ^join(%i : i8)
^else:
  cf.br ^join(%s : i8)
^join(%t: i8):
  %next = arith.addi %i, %one : i8
  cf.br ^test(%next, %t : i8, i8)
^end(%r: i8):
  return %r : i8
}

// -----

// A longer step might wrap, so the distance to the bound decides.
func.func @strides(%a: i8, %n: i8) -> i8 {
  %r = scf.for %i = %a to %n step %a iter_args(%s = %n) -> i8 : i8 { scf.yield %i : i8 }
  return %r : i8
}
// BECOMES
func.func @strides(%a: i8, %n: i8) -> i8 {
  %runs = arith.cmpi slt, %a, %n : i8
  cf.cond_br %runs, ^body(%a, %n : i8, i8), ^end(%n : i8)
^body(%i: i8, %s: i8):
  %left = arith.subi %n, %i : i8
  %more = arith.cmpi ugt, %left, %a : i8
  %next = arith.addi %i, %a : i8
  cf.cond_br %more, ^body(%next, %i : i8, i8), ^end(%i : i8)
^end(%r: i8):
  return %r : i8
}

// -----

// A case keeps all its 64 bits.
func.func @switch(%n: index) {
  scf.index_switch %n
  case 4294967296 { "x.high"() : () -> () scf.yield }
  default { }
  return
}
// BECOMES
func.func @switch(%n: index) {
  %wide = arith.index_cast %n : index to i64
  cf.switch %wide : i64, [default: ^default, 4294967296: ^high]
^high:
  "x.high"() : () -> ()
  cf.br ^end
^default:
  cf.br ^end
^end:
  return
}

// -----

func.func @while(%a: i8) -> i1 {
  %r = scf.while (%x = %a) : (i8) -> i1 {
    %c = "x.test"(%x) : (i8) -> i1
    scf.condition(%c) %c : i1
  } do {
  ^bb0(%y: i1):
    scf.yield %a : i8
  }
  return %r : i1
}
// BECOMES
func.func @while(%a: i8) -> i1 {
  cf.br ^before(%a : i8)
^before(%x: i8):
  %c = "x.test"(%x) : (i8) -> i1
  cf.cond_br %c, ^after(%c : i1), ^end(%c : i1)
^after(%y: i1):
  cf.br ^before(%a : i8)
^end(%r: i1):
  return %r : i1
}

// -----

func.func @reduce(%a: index, %n: index) -> index {
  %r = scf.parallel (%i) = (%a) to (%n) step (%a) init (%n) -> index {
    scf.reduce(%i : index) {
    ^bb0(%x: index, %y: index):
      %z = arith.muli %x, %y : index
      scf.reduce.return %z : index
    }
  }
  return %r : index
}
// BECOMES
func.func @reduce(%a: index, %n: index) -> index {
  %runs = arith.cmpi slt, %a, %n : index
  cf.cond_br %runs, ^body(%a, %n : index, index), ^end(%n : index)
^body(%i: index, %s: index):
  %z = arith.muli %s, %i : index
  %left = arith.subi %n, %i : index
  %more = arith.cmpi ugt, %left, %a : index
  %next = arith.addi %i, %a : index
  cf.cond_br %more, ^body(%next, %z : index, index), ^end(%z : index)
^end(%r: index):
  return %r : index
}
