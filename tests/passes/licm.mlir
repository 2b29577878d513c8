// FLAGS: --loop-invariant-code-motion

// No division leaves a loop that may not run, unless its divisor is safe.
func.func @nest(%n: i8, %a: i8, %b: i8) {
  scf.for %i = %a to %n step %b : i8 {
    scf.for %j = %a to %n step %b : i8 {
      %three = arith.constant 3 : i8
      %outer = arith.muli %i, %three : i8
      %safe = arith.remsi %a, %three : i8
      %f = arith.floordivsi %a, %b : i8
      %r = arith.remui %a, %b : i8
      %u = "x.unknown"(%outer, %safe, %f, %r) : (i8, i8, i8, i8) -> i8
    }
  }
  return
}
// BECOMES
func.func @nest(%n: i8, %a: i8, %b: i8) {
  %three = arith.constant 3 : i8
  %safe = arith.remsi %a, %three : i8
  scf.for %i = %a to %n step %b : i8 {
    %outer = arith.muli %i, %three : i8
    scf.for %j = %a to %n step %b : i8 {
      %f = arith.floordivsi %a, %b : i8
      %r = arith.remui %a, %b : i8
      %u = "x.unknown"(%outer, %safe, %f, %r) : (i8, i8, i8, i8) -> i8
    }
  }
  return
}

// -----

// The flag may be poison where the loop does not run, and a branch on poison is undefined.
func.func @choice(%n: i8, %a: i8, %flag: i1) {
  scf.for %i = %a to %n step %a : i8 {
    %x = scf.if %flag -> i8 { scf.yield %a : i8 } else { scf.yield %n : i8 }
    "x.use"(%x) : (i8) -> ()
  }
  return
}
