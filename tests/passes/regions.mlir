// FLAGS: --canonicalize=region-simplify=aggressive --canonicalize=enable-patterns=none

// Values that only feed each other go, and so do unreachable blocks that use each other.
func.func @cycle(%a: i8) {
  cf.br ^loop(%a : i8)
^loop(%i: i8):
  %j = arith.muli %i, %i : i8
  %c = "x.more"() : () -> i1
  cf.cond_br %c, ^loop(%j : i8), ^end
^end:
  return
^lost:
  %k = "x.make"(%a) : (i8) -> i8
  cf.br ^more
^more:
  "x.use"(%k) : (i8) -> ()
  cf.br ^lost
}
// BECOMES
func.func @cycle(%a: i8) {
  cf.br ^loop
^loop:
  %c = "x.more"() : () -> i1
  cf.cond_br %c, ^loop, ^end
^end:
  return
}

// -----

// An unknown branch keeps the arguments of its successors, and unknown ops are not merged.
func.func @unknown(%a: i8) {
  "x.br"(%a)[^one, ^two] : (i8) -> ()
^one(%x: i8):
  "x.use"() : () -> ()
  return
^two(%y: i8):
  "x.use"() : () -> ()
  return
}

// -----

func.func @merge(%n: i32, %a: i8, %b: i8, %c: i8) -> i8 {
  cf.switch %n : i32, [default: ^one, 1: ^two, 2: ^other]
^one:
  %x = arith.subi %a, %c : i8
  return %x : i8
^two:
  %y = arith.subi %b, %c : i8
  return %y : i8
^other:
  return %c : i8
}
// BECOMES
func.func @merge(%n: i32, %a: i8, %b: i8, %c: i8) -> i8 {
  cf.switch %n : i32, [default: ^one(%a : i8), 1: ^one(%b : i8), 2: ^other]
^one(%v: i8):
  %x = arith.subi %v, %c : i8
  return %x : i8
^other:
  return %c : i8
}

// -----

// Constants are hoisted and merged, but not out of an unknown op, nor with one that has other attributes.
func.func @constants(%c: i1) {
  scf.if %c {
    %a = arith.constant 1 : i8
    %b = arith.constant 1 : i8
    %n = arith.constant {x.note} 1 : i8
    "x.use"(%a, %b, %n) ({
      %i = arith.constant 1 : i8
      "x.use"(%i) : (i8) -> ()
    }) : (i8, i8, i8) -> ()
  }
  return
}
// BECOMES
func.func @constants(%c: i1) {
  %n = arith.constant {x.note} 1 : i8
  %a = arith.constant 1 : i8
  scf.if %c {
    "x.use"(%a, %a, %n) ({
      %i = arith.constant 1 : i8
      "x.use"(%i) : (i8) -> ()
    }) : (i8, i8, i8) -> ()
  }
  return
}
