// FLAGS: --canonicalize
// DIALECTS: affine func memref scf tensor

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

// -----

// An extracted element would be no symbol.
func.func @bound(%t: tensor<?xi8>, %shape: tensor<?xindex>, %at: index) {
  %new = tensor.reshape %t(%shape) : (tensor<?xi8>, tensor<?xindex>) -> tensor<*xi8>
  affine.for %i = 0 to 4 {
    %size = tensor.dim %new, %at : tensor<*xi8>
    affine.for %j = 0 to %size {
      "x.use"(%j) : (index) -> ()
    }
  }
  return
}

// -----

// The loop frees its slot before a call that may come back here.
func.func @recurs(%n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %one step %one {
    %slot = memref.alloca(%n) : memref<?xi8>
    "x.use"(%slot) : (memref<?xi8>) -> ()
  }
  call @recurs(%n) : (index) -> ()
  return
}
