// FLAGS: --lower-affine
// DIALECTS: affine func scf

func.func @loop_with_a_result(%m: memref<?xf32>, %n: index, %zero: f32) -> f32 {
  %sum = affine.for %i = 0 to min affine_map<()[n] -> (n, 8)>()[%n] step 2 iter_args(%so_far = %zero) -> f32 {
    %x = affine.load %m[%i + 1] : memref<?xf32>
    %next = arith.addf %so_far, %x : f32
    affine.yield %next : f32
  }
  return %sum : f32
}
// BECOMES
func.func @loop_with_a_result(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %0 = arith.minsi %arg1, %c8 : index
  %c2 = arith.constant 2 : index
  %1 = scf.for %arg3 = %c0 to %0 step %c2 iter_args(%arg4 = %arg2) -> (f32) {
    %c1 = arith.constant 1 : index
    %2 = arith.addi %arg3, %c1 : index
    %3 = memref.load %arg0[%2] : memref<?xf32>
    %4 = arith.addf %arg4, %3 : f32
    scf.yield %4 : f32
  }
  return %1 : f32
}

// -----

// Adding to -0 leaves every number as it is, and adding to 0 does not.
func.func @reductions(%x: f32, %k: i8) -> (f32, i8) {
  %r:2 = affine.parallel (%i) = (0) to (4) reduce ("addf", "maxs") -> (f32, i8) {
    affine.yield %x, %k : f32, i8
  }
  return %r#0, %r#1 : f32, i8
}
// BECOMES
func.func @reductions(%arg0: f32, %arg1: i8) -> (f32, i8) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %cst = arith.constant -0.000000e+00 : f32
  %c-128_i8 = arith.constant -128 : i8
  %0:2 = scf.parallel (%arg2) = (%c0) to (%c4) step (%c1) init (%cst, %c-128_i8) -> (f32, i8) {
    scf.reduce(%arg0, %arg1 : f32, i8) {
    ^bb0(%arg3: f32, %arg4: f32):
      %1 = arith.addf %arg3, %arg4 : f32
      scf.reduce.return %1 : f32
    }, {
    ^bb0(%arg3: i8, %arg4: i8):
      %1 = arith.maxsi %arg3, %arg4 : i8
      scf.reduce.return %1 : i8
    }
  }
  return %0#0, %0#1 : f32, i8
}

// -----

func.func @transfers(%from: memref<8xf32>, %to: memref<8xf32, 1>, %tag: memref<1xi32>, %i: index) {
  affine.dma_start %from[%i], %to[%i], %tag[0], %i : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %i : memref<1xi32>
  affine.prefetch %from[%i], read, locality<3>, data : memref<8xf32>
  return
}
// BECOMES
func.func @transfers(%arg0: memref<8xf32>, %arg1: memref<8xf32, 1>, %arg2: memref<1xi32>, %arg3: index) {
  %c0 = arith.constant 0 : index
  memref.dma_start %arg0[%arg3], %arg1[%arg3], %arg3, %arg2[%c0] : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  %c0_0 = arith.constant 0 : index
  memref.dma_wait %arg2[%c0_0], %arg3 : memref<1xi32>
  memref.prefetch %arg0[%arg3], read, locality<3>, data : memref<8xf32>
  return
}

// -----

// This float has no infinity, so a maximum starts from its least number.
func.func @small(%x: f8E4M3FN) {
  %r = affine.parallel (%i) = (0) to (4) reduce ("maximumf") -> f8E4M3FN { affine.yield %x : f8E4M3FN }
  return
}
// BECOMES
func.func @small(%x: f8E4M3FN) {
  %from = arith.constant 0 : index
  %to = arith.constant 4 : index
  %step = arith.constant 1 : index
  %least = arith.constant -448.0 : f8E4M3FN
  %r = scf.parallel (%i) = (%from) to (%to) step (%step) init (%least) -> f8E4M3FN {
    scf.reduce(%x : f8E4M3FN) {
    ^bb0(%a: f8E4M3FN, %b: f8E4M3FN):
      %m = arith.maximumf %a, %b : f8E4M3FN
      scf.reduce.return %m : f8E4M3FN
    }
  }
  return
}
