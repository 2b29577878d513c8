// FLAGS: --canonicalize
// DIALECTS: scf func memref

// The inner condition may be poison where the outer is false, so it is selected and not and-ed.
func.func @nested(%a: i1, %b: i1) {
  scf.if %a {
    scf.if %b {
      "x.run"() : () -> ()
    }
  } else {
  }
  return
}
// BECOMES
func.func @nested(%a: i1, %b: i1) {
  %false = arith.constant false
  %both = arith.select %a, %b, %false : i1
  scf.if %both {
    "x.run"() : () -> ()
  }
  return
}

// -----

func.func @neighbours(%c: i1, %x: i8) -> i8 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %first = scf.if %c -> i8 {
    %made = "x.make"() : () -> i8
    scf.yield %made : i8
  } else {
    scf.yield %x : i8
  }
  scf.if %not {
    "x.use"(%first) : (i8) -> ()
  }
  return %first : i8
}
// BECOMES
func.func @neighbours(%c: i1, %x: i8) -> i8 {
  %first = scf.if %c -> i8 {
    %made = "x.make"() : () -> i8
    scf.yield %made : i8
  } else {
    "x.use"(%x) : (i8) -> ()
    scf.yield %x : i8
  }
  return %first : i8
}

// -----

// Of the carried values one never changes, one repeats another and one is unused. The two that swap stay.
func.func @carried(%n: index, %p: i8, %q: i8) -> (i8, i8, i8) {
  %r:5 = scf.for %i = %n to %n step %n iter_args(%a = %p, %b = %q, %c = %p, %d = %p, %e = %p) -> (i8, i8, i8, i8, i8) {
    scf.yield %b, %a, %c, %b, %q : i8, i8, i8, i8, i8
  }
  %m = "x.bound"() : () -> index
  %s:5 = scf.for %i = %n to %m step %n iter_args(%a = %r#0, %b = %q, %c = %p, %d = %p, %e = %p) -> (i8, i8, i8, i8, i8) {
    scf.yield %b, %a, %c, %b, %q : i8, i8, i8, i8, i8
  }
  return %s#0, %s#2, %s#3 : i8, i8, i8
}
// BECOMES
func.func @carried(%n: index, %p: i8, %q: i8) -> (i8, i8, i8) {
  %m = "x.bound"() : () -> index
  %s:2 = scf.for %i = %n to %m step %n iter_args(%a = %p, %b = %q) -> (i8, i8) {
    scf.yield %b, %a : i8, i8
  }
  return %s#0, %p, %s#0 : i8, i8, i8
}

// -----

// One trip, if the bound cannot wrap in the sense in which the loop compares.
func.func @trips(%from: i8) {
  %one = arith.constant 1 : i8
  %to = arith.addi %from, %one overflow<nsw> : i8
  scf.for %i = %from to %to step %one : i8 {
    "x.signed"(%i) : (i8) -> ()
  }
  scf.for unsigned %i = %from to %to step %one : i8 {
    "x.unsigned"(%i) : (i8) -> ()
  }
  return
}
// BECOMES
func.func @trips(%from: i8) {
  %one = arith.constant 1 : i8
  %to = arith.addi %from, %one overflow<nsw> : i8
  "x.signed"(%from) : (i8) -> ()
  scf.for unsigned %i = %from to %to step %one : i8 {
    "x.unsigned"(%i) : (i8) -> ()
  }
  return
}

// -----

// Both arguments of the body get what the `if` made.
func.func @guarded(%last: i8) -> (i8, i8) {
  %r:2 = scf.while : () -> (i8, i8) {
    %go, %seen = "x.poll"() : () -> (i1, i8)
    %next = scf.if %go -> i8 {
      %made = "x.make"(%seen) : (i8) -> i8
      scf.yield %made : i8
    } else {
      scf.yield %last : i8
    }
    scf.condition(%go) %next, %next : i8, i8
  } do {
  ^bb0(%u: i8, %v: i8):
    "x.use"(%u, %v) : (i8, i8) -> ()
    scf.yield
  }
  return %r#0, %r#1 : i8, i8
}
// BECOMES
func.func @guarded(%last: i8) -> (i8, i8) {
  %r = scf.while : () -> i8 {
    %go, %seen = "x.poll"() : () -> (i1, i8)
    scf.condition(%go) %seen : i8
  } do {
  ^bb0(%seen: i8):
    %made = "x.make"(%seen) : (i8) -> i8
    "x.use"(%made, %made) : (i8, i8) -> ()
    scf.yield
  }
  return %last, %last : i8, i8
}

// -----

// Many blocks go into a function, but not into a loop.
func.func @blocks(%n: index, %m: index) -> i8 {
  scf.for %i = %n to %m step %n {
    scf.execute_region {
      "x.branch"()[^end] : () -> ()
    ^end:
      scf.yield
    }
  }
  %r = scf.execute_region -> i8 {
    %made = "x.branch"()[^end] : () -> i8
  ^end:
    scf.yield %made : i8
  }
  return %r : i8
}
// BECOMES
func.func @blocks(%n: index, %m: index) -> i8 {
  scf.for %i = %n to %m step %n {
    scf.execute_region {
      "x.branch"()[^end] : () -> ()
    ^end:
      scf.yield
    }
  }
  %made = "x.branch"()[^end] : () -> i8
^end:
  return %made : i8
}

// -----

func.func @grids(%n: index, %start: index) -> index {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  scf.parallel (%i, %j) = (%one, %one) to (%two, %n) step (%one, %one) {
    scf.parallel (%k) = (%two) to (%n) step (%two) {
      "x.use"(%i, %j, %k) : (index, index, index) -> ()
    }
  }
  scf.forall (%i, %j) = (%one, 0) to (%two, %two) step (1, 1) {
    "x.use"(%i, %j) : (index, index) -> ()
  }
  %r = scf.parallel (%i) = (%one) to (%two) step (%one) init (%start) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %both = "x.combine"(%a, %b) : (index, index) -> index
      scf.reduce.return %both : index
    }
  }
  return %r : index
}
// BECOMES
func.func @grids(%n: index, %start: index) -> index {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  scf.parallel (%j, %k) = (%one, %two) to (%n, %n) step (%one, %two) {
    "x.use"(%one, %j, %k) : (index, index, index) -> ()
  }
  scf.forall (%j) in (2) {
    "x.use"(%one, %j) : (index, index) -> ()
  }
  %r = "x.combine"(%start, %one) : (index, index) -> index
  return %r : index
}

// -----

// Values that only feed each other go at once, whatever their number.
func.func @rotation(%n: index, %a: i8, %b: i8) {
  %one = arith.constant 1 : index
  %r:3 = scf.for %i = %one to %n step %one iter_args(%x = %a, %y = %b, %z = %b) -> (i8, i8, i8) {
    "test.use"(%i) : (index) -> ()
    scf.yield %y, %z, %x : i8, i8, i8
  }
  return
}
// BECOMES
func.func @rotation(%n: index, %a: i8, %b: i8) {
  %one = arith.constant 1 : index
  scf.for %i = %one to %n step %one {
    "test.use"(%i) : (index) -> ()
  }
  return
}

// -----

// The loop of one trip frees the slot, which the loop around it would not.
func.func private @use(memref<?xi8>) -> i1
func.func @scope(%n: index, %start: i1) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.while : () -> () {
    %more = scf.for %i = %zero to %one step %one iter_args(%unused = %start) -> i1 {
      %slot = memref.alloca(%n) : memref<?xi8>
      %again = func.call @use(%slot) : (memref<?xi8>) -> i1
      scf.yield %again : i1
    }
    scf.condition(%more)
  } do {
    scf.yield
  }
  return
}

// -----

// A step that turns out to be zero would not verify.
func.func @still(%n: index) {
  %zero = arith.subi %n, %n : index
  scf.parallel (%i) = (%zero) to (%n) step (%zero) {
    "x.use"(%i) : (index) -> ()
  }
  return
}
// BECOMES
func.func @still(%n: index) {
  return
}
