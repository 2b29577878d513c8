// FLAGS: --convert-scf-to-cf

func.func @count(%a: i8, %n: i8) -> i8 {
  %r = scf.for unsigned %i = %a to %n step %a iter_args(%s = %a) -> i8 : i8 {
    %c = arith.cmpi eq, %i, %s : i8
    %t = scf.if %c -> i8 { scf.yield %i : i8 } else { scf.yield %s : i8 }
    scf.yield %t : i8
  }
  return %r : i8
}
// BECOMES
func.func @count(%a: i8, %n: i8) -> i8 {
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
  %next = arith.addi %i, %a : i8
  cf.br ^test(%next, %t : i8, i8)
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
  cf.br ^test(%a, %n : index, index)
^test(%i: index, %s: index):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^end(%s : index)
^body:
  %z = arith.muli %s, %i : index
  %next = arith.addi %i, %a : index
  cf.br ^test(%next, %z : index, index)
^end(%r: index):
  return %r : index
}
