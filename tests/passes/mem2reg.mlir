// FLAGS: --mem2reg
// DIALECTS: memref ub

// Only a block where different contents meet, and one is read, gets an argument.
func.func @count(%c: i1, %a: i8) -> i8 {
  %m = memref.alloca() : memref<i8>
  memref.store %a, %m[] : memref<i8>
  cf.br ^head
^head:
  %v = memref.load %m[] : memref<i8>
  cf.cond_br %c, ^body, ^end
^body:
  %w = arith.muli %v, %v : i8
  memref.store %w, %m[] : memref<i8>
  cf.cond_br %c, ^head, ^end
^end:
  return %v : i8
}
// BECOMES
func.func @count(%c: i1, %a: i8) -> i8 {
  cf.br ^head(%a : i8)
^head(%v: i8):
  cf.cond_br %c, ^body, ^end
^body:
  %w = arith.muli %v, %v : i8
  cf.cond_br %c, ^head(%w : i8), ^end
^end:
  return %v : i8
}

// -----

// Memory that is allocated in a loop is new in each iteration.
func.func @fresh(%a: i8) {
  cf.br ^loop
^loop:
  %m = memref.alloca() : memref<i8>
  %v = memref.load %m[] : memref<i8>
  "x.use"(%v) : (i8) -> ()
  memref.store %a, %m[] : memref<i8>
  cf.br ^loop
}
// BECOMES
func.func @fresh(%a: i8) {
  cf.br ^loop
^loop:
  %v = ub.poison : i8
  "x.use"(%v) : (i8) -> ()
  cf.br ^loop
}

// -----

// An escape, a use in another region and an unknown branch each keep the memory, with nothing half done.
func.func @kept(%c: i1, %a: i8) -> i8 {
  %escapes = memref.alloca() : memref<i8>
  %nested = memref.alloca() : memref<i8>
  %m = memref.alloca() : memref<i8>
  "x.use"(%escapes) : (memref<i8>) -> ()
  scf.if %c { memref.store %a, %nested[] : memref<i8> }
  "x.br"()[^store, ^end] : () -> ()
^store:
  memref.store %a, %m[] : memref<i8>
  cf.br ^end
^end:
  %v = memref.load %m[] : memref<i8>
  return %v : i8
}
