// FLAGS: --sccp

// A value that changes on the way around a one-block loop is no constant. One that does not, is.
func.func @around(%c: i1) -> (i8, i8) {
  %one = arith.constant 1 : i8
  cf.br ^loop(%one, %one : i8, i8)
^loop(%same: i8, %count: i8):
  %square = arith.muli %same, %same : i8
  %next = arith.addi %count, %same : i8
  cf.cond_br %c, ^loop(%square, %next : i8, i8), ^end
^end:
  return %square, %next : i8, i8
}
// BECOMES
func.func @around(%c: i1) -> (i8, i8) {
  %one = arith.constant 1 : i8
  cf.br ^loop(%one, %one : i8, i8)
^loop(%same: i8, %count: i8):
  %next = arith.addi %count, %one : i8
  cf.cond_br %c, ^loop(%one, %next : i8, i8), ^end
^end:
  return %one, %next : i8, i8
}

// -----

func.func private @pick(%c: i1, %a: i8, %b: i8) -> i8 {
  %r = scf.if %c -> i8 { scf.yield %a : i8 } else { scf.yield %b : i8 }
  return %r : i8
}
func.func @main(%b: i8) -> i8 {
  %seven = arith.constant 7 : i8
  %true = arith.constant true
  %r = call @pick(%true, %seven, %b) : (i1, i8, i8) -> i8
  return %r : i8
}
// BECOMES
func.func private @pick(%c: i1, %a: i8, %b: i8) -> i8 {
  %true = arith.constant true
  %seven = arith.constant 7 : i8
  return %seven : i8
}
func.func @main(%b: i8) -> i8 {
  %seven = arith.constant 7 : i8
  %true = arith.constant true
  %r = call @pick(%true, %seven, %b) : (i1, i8, i8) -> i8
  return %seven : i8
}

// -----

// Others may call a function that is public, or that unknown text names.
func.func @public(%a: i8) -> i8 { return %a : i8 }
func.func private @named(%a: i8) -> i8 { return %a : i8 }
func.func @main() -> (i8, i8) attributes {x.table = #x.list<@named>} {
  %seven = arith.constant 7 : i8
  %a = call @public(%seven) : (i8) -> i8
  %b = call @named(%seven) : (i8) -> i8
  return %a, %b : i8, i8
}

// -----

// A loop's counter, what an unknown op passes, and a cycle in a graph are unknown.
func.func @unknown(%n: index) -> (index, index) {
  %zero = arith.constant 0 : index
  %last = scf.for %i = %zero to %n step %n iter_args(%s = %zero) -> index { scf.yield %i : index }
  "x.graph"() ({
    %a = arith.muli %b, %b : index
    %b = arith.muli %a, %a : index
    "x.use"(%b) : (index) -> ()
  }) : () -> ()
  "x.br"(%zero)[^next] : (index) -> ()
^next(%passed: index):
  return %last, %passed : index, index
}

// -----

// What only ends a reduction is no early return.
func.func @seven(%n: index, %v: i32) -> i32 {
  %seven = arith.constant 7 : i32
  %sum = scf.parallel (%i) = (%n) to (%n) step (%n) init (%v) -> i32 {
    "x.use"(%i) : (index) -> ()
    scf.reduce(%v : i32) { ^bb0(%a: i32, %b: i32): scf.reduce.return %a : i32 }
  }
  return %seven : i32
}
func.func @caller(%n: index, %v: i32) -> i32 {
  %r = call @seven(%n, %v) : (index, i32) -> i32
  return %r : i32
}
// BECOMES
func.func @seven(%n: index, %v: i32) -> i32 {
  %seven = arith.constant 7 : i32
  %sum = scf.parallel (%i) = (%n) to (%n) step (%n) init (%v) -> i32 {
    "x.use"(%i) : (index) -> ()
    scf.reduce(%v : i32) { ^bb0(%a: i32, %b: i32): scf.reduce.return %a : i32 }
  }
  return %seven : i32
}
func.func @caller(%n: index, %v: i32) -> i32 {
  %seven = arith.constant 7 : i32
  %r = call @seven(%n, %v) : (index, i32) -> i32
  return %seven : i32
}
