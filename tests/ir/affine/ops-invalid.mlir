// DIALECTS: affine func

func.func @f(%n: index) {
  // expected-error @below {{dimension or symbol index mismatch}}
  %i = affine.apply affine_map<(i) -> (i)>()[%n]
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{mapping must produce one value}}
  %i = "affine.apply"(%n) <{map = affine_map<(i) -> (i, i)>}> : (index) -> index
  return
}

// -----

func.func @f() {
  affine.for %i = 0 to 4 {
    // expected-error @below {{dimensional operand cannot be used as a symbol}}
    %j = affine.apply affine_map<()[n] -> (n)>()[%i]
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected only one loop bound operand}}
  affine.for %i = %n, %n to 4 {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{dim operand count and affine map dim count must match}}
  affine.for %i = affine_map<(i) -> (i)>()[%n] to 4 {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{symbol operand count and affine map symbol count must match}}
  affine.for %i = 0 to affine_map<()[n] -> (n)>() {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{lower loop bound affine map with multiple results requires 'max' prefix}}
  affine.for %i = affine_map<() -> (0, 1)>() to 4 {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected valid affine map representation for loop bounds}}
  affine.for %i = "zero" to 4 {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected step to be representable as a positive signed integer}}
  affine.for %i = 4 to 0 step -1 {
  }
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @below {{mismatch between the number of loop-carried values and results}}
  %r:2 = affine.for %i = 0 to 4 iter_args(%y = %x) -> (i8, i8) {
    affine.yield %y, %y : i8, i8
  }
  return
}

// -----

func.func @f(%x: i8) {
  %r = affine.for %i = 0 to 4 iter_args(%y = %x) -> (i8) {
    // expected-error @below {{types mismatch between yield op and its parent}}
    affine.yield %i : index
  }
  return
}

// -----

func.func @f(%m: memref<?xindex>) {
  affine.for %i = 0 to 4 {
    %n = affine.load %m[%i] : memref<?xindex>
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.for %j = 0 to %n {
    }
  }
  return
}

// -----

func.func @f(%m: memref<?xi8>, %n: index) {
  %r = affine.for %i = 0 to 4 iter_args(%at = %n) -> (index) {
    // expected-error @below {{operand cannot be used as a dimension id}}
    %x = affine.load %m[%at] : memref<?xi8>
    affine.yield %at : index
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{symbol operand count and integer set symbol count must match}}
  affine.if affine_set<(i)[n] : (i >= n)>(%n) {
  }
  return
}

// -----

func.func @f(%x: i8) {
  affine.if affine_set<() : (0 == 0)>() {
    // expected-error @below {{parent of yield must have same number of results as the yield operands}}
    affine.yield %x : i8
  }
  return
}

// -----

"demo.region"() ({
  // expected-error @below {{only terminates affine.if/for/parallel regions}}
  affine.yield
}) : () -> ()

// -----

func.func @f(%n: index) {
  // expected-error @below {{steps must be constant integers}}
  affine.parallel (%i) = (0) to (4) step (%n) {
  }
  return
}

// -----

func.func @f(%m: memref<4xi8>) {
  // expected-error @below {{affine map num results must equal memref rank}}
  %x = affine.load %m[0, 0] : memref<4xi8>
  return
}

// -----

func.func @f(%m: memref<4xi8>) {
  // expected-error @below {{result type must match element type of memref}}
  %x = "affine.load"(%m) <{map = affine_map<() -> (0)>}> : (memref<4xi8>) -> i1
  return
}

// -----

func.func @f(%m: memref<4xi8>) {
  // expected-error @below {{expected ssa identifier}}
  %x = affine.load %m[symbol(4)] : memref<4xi8>
  return
}

// -----

func.func @f(%m: memref<4xi8>, %i: index) {
  // expected-error @below {{non-affine expression: at least one of the multiply operands has to be either a constant or symbolic}}
  %x = affine.load %m[%i * %i] : memref<4xi8>
  return
}

// -----

func.func @f(%m: memref<4xi8>) {
  // expected-error @below {{affine.prefetch affine map num results must equal memref rank}}
  affine.prefetch %m[], read, locality<1>, data : memref<4xi8>
  return
}

// -----

func.func @f(%m: memref<i8>, %n: index) {
  // expected-error @below {{expected three types}}
  affine.dma_start %m[], %m[], %m[], %n : memref<i8>
  return
}

// -----

func.func @f(%m: memref<i8>, %x: i8, %n: index) {
  // expected-error @below {{expected DMA destination to be of memref type}}
  affine.dma_start %m[], %x[], %m[], %n : memref<i8>, i8, memref<i8>
  return
}

// -----

func.func @f(%x: i8, %n: index) {
  // expected-error @below {{expected tag to be of memref type}}
  affine.dma_wait %x[], %n : i8
  return
}

// -----

// NOT-MLIR: it crashes
func.func @f() {
  // expected-error @below {{requires an affine map attribute 'tag_map'}}
  "affine.dma_wait"() : () -> ()
  return
}

// -----

// NOT-MLIR: it does not count the operands of a bound
func.func @f() {
  // expected-error @below {{operand count and affine map dimension and symbol count must match}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<()[n] -> (n)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----
// What is known of a value as a dimension says nothing of it as a symbol.
func.func @f(%m: memref<?xf32>) {
  affine.for %i = 0 to 4 {
    %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%0)
    %2 = affine.load %m[%1] : memref<?xf32>
    // expected-error @below {{operand cannot be used as a symbol}}
    %3 = affine.load %m[symbol(%1)] : memref<?xf32>
  }
  return
}
