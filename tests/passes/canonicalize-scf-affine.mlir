// FLAGS: --canonicalize
// DIALECTS: affine func scf

// Inside one `if`, the bound would be no symbol.
func.func @bound(%c: i1, %none: index, %p: memref<index>) {
  %n = scf.if %c -> index {
    %stored = memref.load %p[] : memref<index>
    scf.yield %stored : index
  } else {
    scf.yield %none : index
  }
  scf.if %c {
    affine.for %i = 0 to %n {
      "x.run"(%i) : (index) -> ()
    }
  }
  return
}

// -----

// As an argument of the body, the bound would be no symbol.
func.func @guarded(%n: index) {
  scf.while : () -> () {
    %c = "test.more"() : () -> i1
    %square = arith.muli %n, %n : index
    scf.if %c {
      affine.for %i = 0 to %square { "test.use"(%i) : (index) -> () }
    }
    scf.condition(%c)
  } do { scf.yield }
  return
}
