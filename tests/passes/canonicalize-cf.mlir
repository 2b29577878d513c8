// FLAGS: --canonicalize
// DIALECTS: cf func

// Blocks that only branch on are skipped, and then both ways lead to one block.
func.func @forward(%c: i1, %a: i8, %b: i8) -> i8 {
  cf.cond_br %c, ^first(%a : i8), ^end(%b : i8)
^first(%x: i8):
  cf.br ^second(%x : i8)
^second(%y: i8):
  cf.br ^end(%y : i8)
^end(%z: i8):
  return %z : i8
}
// BECOMES
func.func @forward(%c: i1, %a: i8, %b: i8) -> i8 {
  %z = arith.select %c, %a, %b : i8
  return %z : i8
}

// -----

// Branches that go in a circle are left to.
func.func @circle() {
  "x.branch"()[^a, ^b] : () -> ()
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// -----

// The condition is known on each of its edges.
func.func @known(%c: i1) {
  cf.cond_br %c, ^yes, ^no
^yes:
  cf.assert %c, "holds"
  cf.cond_br %c, ^done, ^no
^done:
  return
^no:
  "x.stop"(%c) : (i1) -> ()
}
// BECOMES
func.func @known(%c: i1) {
  %false = arith.constant false
  cf.cond_br %c, ^yes, ^no
^yes:
  return
^no:
  "x.stop"(%false) : (i1) -> ()
}

// -----

// The first case of a value counts, even if it only does what the default does.
func.func @repeated(%flag: i8) {
  cf.switch %flag : i8, [default: ^other, 1: ^other, 1: ^hit, 2: ^hit]
^other:
  "x.other"() : () -> ()
^hit:
  cf.switch %flag : i8, [default: ^other, 2: ^two]
^two:
  return
}
// BECOMES
func.func @repeated(%flag: i8) {
  cf.switch %flag : i8, [default: ^other, 2: ^hit]
^other:
  "x.other"() : () -> ()
^hit:
  return
}

// -----

func.func private @callee(i8 {x.signext}) -> i8
func.func @call(%a: i8) -> i8 {
  %f = func.constant @callee : (i8) -> i8
  %r = func.call_indirect %f(%a) {arg_attrs = [{x.signext}]} : (i8) -> i8
  return %r : i8
}
// BECOMES
func.func private @callee(i8 {x.signext}) -> i8
func.func @call(%a: i8) -> i8 {
  %r = func.call @callee(%a) {arg_attrs = [{x.signext}]} : (i8) -> i8
  return %r : i8
}

// -----

// The loop is cut off, and is not merged into a sum that is its own input.
func.func @cut_off(%n: i32) -> i32 {
  %never = arith.constant false
  %one = arith.constant 1 : i32
  cf.cond_br %never, ^test(%n : i32), ^end(%n : i32)
^test(%i: i32):
  %more = arith.cmpi slt, %i, %n : i32
  cf.cond_br %more, ^body, ^end(%i : i32)
^body:
  %next = arith.addi %i, %one : i32
  cf.br ^test(%next : i32)
^end(%last: i32):
  return %last : i32
}
// BECOMES
func.func @cut_off(%n: i32) -> i32 {
  return %n : i32
}

// -----

// The hint would be lost with the block.
func.func @hinted() {
  cf.br ^test
^test:
  %more = "x.value"() : () -> i1
  cf.cond_br %more, ^latch, ^end
^latch:
  cf.br ^test {loop_annotation = #x.unroll}
^end:
  return
}
