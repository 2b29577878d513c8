// FLAGS: --canonicalize
// DIALECTS: affine func ub

func.func @tiles(%m: memref<64x4xi8>, %x: i8, %n: index) {
  %any = memref.cast %m : memref<64x4xi8> to memref<?x?xi8>
  %sixty_four = arith.constant 64 : index
  affine.for %tile = 0 to %sixty_four step 4 {
    affine.for %i = 0 to min affine_map<(tile) -> (4, 64 - tile)>(%tile) {
      %at = affine.apply affine_map<(tile, i) -> (tile + i)>(%tile, %i)
      affine.store %x, %any[%at floordiv 4, %at mod 4] : memref<?x?xi8>
    }
  }
  %last = affine.apply affine_map<(n) -> (n - 1)>(%n)
  affine.parallel (%i) = (0) to (%last + %sixty_four) {
    affine.store %x, %m[%i, 0] : memref<64x4xi8>
  }
  return
}
// BECOMES
func.func @tiles(%arg0: memref<64x4xi8>, %arg1: i8, %arg2: index) {
  affine.for %arg3 = 0 to 64 step 4 {
    affine.for %arg4 = 0 to 4 {
      affine.store %arg1, %arg0[%arg3 floordiv 4, %arg4] : memref<64x4xi8>
    }
  }
  affine.parallel (%arg3) = (0) to (symbol(%arg2) + 63) {
    affine.store %arg1, %arg0[%arg3, 0] : memref<64x4xi8>
  }
  return
}

// -----

// The values that swap on each trip keep their loop.
func.func @idle(%a: i8, %b: i8, %n: index) -> (i8, i8, i8, i8) {
  %never = affine.for %i = 4 to 4 iter_args(%x = %a) -> i8 {
    affine.yield %b : i8
  }
  %last = affine.for %i = 0 to 4 iter_args(%x = %a) -> i8 {
    affine.yield %b : i8
  }
  %maybe = affine.for %i = 0 to %n iter_args(%x = %a) -> i8 {
    affine.yield %b : i8
  }
  %swapped:2 = affine.for %i = 0 to 3 iter_args(%x = %a, %y = %b) -> (i8, i8) {
    affine.yield %y, %x : i8, i8
  }
  return %never, %last, %maybe, %swapped#0 : i8, i8, i8, i8
}
// BECOMES
func.func @idle(%arg0: i8, %arg1: i8, %arg2: index) -> (i8, i8, i8, i8) {
  %0 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %arg0) -> (i8) {
    affine.yield %arg1 : i8
  }
  %1:2 = affine.for %arg3 = 0 to 3 iter_args(%arg4 = %arg0, %arg5 = %arg1) -> (i8, i8) {
    affine.yield %arg5, %arg4 : i8, i8
  }
  return %arg0, %arg1, %0, %1#0 : i8, i8, i8, i8
}

// -----

func.func @conditions(%a: i8, %b: i8, %n: index) -> i8 {
  %three = arith.constant 3 : index
  %chosen = affine.if affine_set<(i)[n] : (n >= 0, i >= 4)>(%three)[%n] -> i8 {
    affine.yield %a : i8
  } else {
    affine.yield %b : i8
  }
  affine.if affine_set<(i) : (i == 0)>(%n) {
    "demo.effect"() : () -> ()
  } else {
  }
  return %chosen : i8
}
// BECOMES
func.func @conditions(%arg0: i8, %arg1: i8, %arg2: index) -> i8 {
  affine.if affine_set<()[s0] : (s0 == 0)>()[%arg2] {
    "demo.effect"() : () -> ()
  }
  return %arg1 : i8
}

// -----

memref.global constant @primes : memref<2x2xi8> = dense<[[2, 3], [5, 7]]>
memref.global @counts : memref<2xi8> = dense<0>

func.func @globals() -> (i8, i8, index) {
  %primes = memref.get_global @primes : memref<2x2xi8>
  %counts = memref.get_global @counts : memref<2xi8>
  %prime = affine.load %primes[1, 0] : memref<2x2xi8>
  %count = affine.load %counts[1] : memref<2xi8>
  %zero = arith.constant 0 : index
  %undefined = affine.apply affine_map<()[n] -> (4 floordiv n)>()[%zero]
  return %prime, %count, %undefined : i8, i8, index
}
// BECOMES
memref.global constant @primes : memref<2x2xi8> = dense<[[2, 3], [5, 7]]>
memref.global @counts : memref<2xi8> = dense<0>
func.func @globals() -> (i8, i8, index) {
  %0 = ub.poison : index
  %c5_i8 = arith.constant 5 : i8
  %1 = memref.get_global @counts : memref<2xi8>
  %2 = affine.load %1[1] : memref<2xi8>
  return %c5_i8, %2, %0 : i8, i8, index
}

// -----

// Written out, these remainders would divide a multiple of all of the hash.
func.func @hashed(%hash: index, %b: index) -> (index, index, index) {
  %x = affine.apply affine_map<()[a, b] -> ((b + (a mod 10) * 6) floordiv 4)>()[%hash, %b]
  %y = affine.apply affine_map<()[a, b] -> ((b + (a mod 1000) * 1000) mod 625)>()[%hash, %b]
  %z = affine.apply affine_map<()[a, b] -> (((a mod 4) * 3) floordiv 4 + (b * 8) floordiv 3)>()[%hash, %b]
  return %x, %y, %z : index, index, index
}

// -----

// The join says nothing of the index that is returned.
func.func @unpromised(%l: index) -> (index, index) {
  %p:3 = affine.delinearize_index %l into (8, 2) : index, index, index
  %j = affine.linearize_index disjoint [%p#0, %p#1] by (4, 8) : index
  return %p#0, %j : index, index
}
// BECOMES
func.func @unpromised(%l: index) -> (index, index) {
  %p:2 = affine.delinearize_index %l into (2) : index, index
  %q:2 = affine.delinearize_index %p#0 into (8) : index, index
  return %q#0, %p#0 : index, index
}
