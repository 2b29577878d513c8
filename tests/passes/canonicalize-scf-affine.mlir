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
