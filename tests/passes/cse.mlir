// FLAGS: --cse
// DIALECTS: memref

func.func @dominance(%c: i1, %a: i8, %b: i8) {
  %p = arith.addi %a, %b : i8
  cf.cond_br %c, ^left, ^right
^left:
  %q = arith.addi %b, %a : i8
  %r = arith.subi %a, %b : i8
  "x.use"(%p, %q, %r) : (i8, i8, i8) -> ()
  cf.br ^right
^right:
  %s = arith.subi %a, %b : i8
  %dead = arith.muli %a, %b : i8
  "x.use"(%s) : (i8) -> ()
  return
}
// BECOMES
func.func @dominance(%c: i1, %a: i8, %b: i8) {
  %p = arith.addi %a, %b : i8
  cf.cond_br %c, ^left, ^right
^left:
  %r = arith.subi %a, %b : i8
  "x.use"(%p, %p, %r) : (i8, i8, i8) -> ()
  cf.br ^right
^right:
  %s = arith.subi %a, %b : i8
  "x.use"(%s) : (i8) -> ()
  return
}

// -----

// A write, or an unknown op, at any depth parts two reads. Allocations are never the same.
func.func @reads(%c: i1, %m: memref<i8>) -> (i8, i8, i8, memref<i8>, memref<i8>) {
  %a = memref.load %m[] : memref<i8>
  %b = memref.load %m[] : memref<i8>
  scf.if %c { memref.store %b, %m[] : memref<i8> }
  %d = memref.load %m[] : memref<i8>
  "x.unknown"() : () -> ()
  %e = memref.load %m[] : memref<i8>
  %x = memref.alloc() : memref<i8>
  %y = memref.alloc() : memref<i8>
  return %a, %d, %e, %x, %y : i8, i8, i8, memref<i8>, memref<i8>
}
// BECOMES
func.func @reads(%c: i1, %m: memref<i8>) -> (i8, i8, i8, memref<i8>, memref<i8>) {
  %a = memref.load %m[] : memref<i8>
  scf.if %c { memref.store %a, %m[] : memref<i8> }
  %d = memref.load %m[] : memref<i8>
  "x.unknown"() : () -> ()
  %e = memref.load %m[] : memref<i8>
  %x = memref.alloc() : memref<i8>
  %y = memref.alloc() : memref<i8>
  return %a, %d, %e, %x, %y : i8, i8, i8, memref<i8>, memref<i8>
}

// -----

// An unknown op may be isolated from above.
func.func @unknown() -> i8 {
  %a = arith.constant 1 : i8
  "x.region"() ({
    %b = arith.constant 1 : i8
    "x.use"(%b) : (i8) -> ()
  }) : () -> ()
  return %a : i8
}
