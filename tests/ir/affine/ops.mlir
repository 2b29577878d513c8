// DIALECTS: affine func

func.func @loops(%m: memref<?x8xf32>, %n: index, %zero: f32) {
  // PRINTS: affine.for %arg3 = 0 to %arg1 step 4 iter_args(%arg4 = %arg2) -> (f32) {
  %total = affine.for %i = affine_map<() -> (0)>() to %n step 4 iter_args(%sum = %zero) -> f32 {
    // PRINTS: affine.for %arg5 = #map(%arg3) to min #map1(%arg3)[%arg1] {
    affine.for %j = affine_map<(i) -> (i)>(%i) to min affine_map<(i)[n] -> (i + 4, n)>(%i)[%n] {
      // PRINTS: affine.load %arg0[-%arg5 + symbol(%arg1), (%arg5 + %arg3) mod 8]
      %x = affine.load %m[symbol(%n) - %j, (%i + %j) mod 8] : memref<?x8xf32>
      affine.store %x, %m[%j, 0] : memref<?x8xf32>
      %v = affine.vector_load %m[%j, 0] : memref<?x8xf32>, vector<8xf32>
      affine.vector_store %v, %m[%i, 0] : memref<?x8xf32>, vector<8xf32>
      affine.prefetch %m[%j + 1, 0], read, locality<3>, data : memref<?x8xf32>
    }
    %next = affine.if affine_set<(i)[n] : (i <= n - 2)>(%i)[%n] -> f32 {
      affine.yield %sum : f32
    } else {
      affine.yield %zero : f32
    }
    affine.yield %next : f32
  }
  // PRINTS: (%arg3, %arg4) = (0, max(1, %arg1 - 8)) to (symbol(%arg1), min(8, %arg1)) step (1, 2) reduce ("maximumf") -> (f32) {
  %most = affine.parallel (%i, %j) = (0, max(1, %n - 8)) to (symbol(%n), min(8, %n)) step (1, 2) reduce ("maximumf") -> f32 {
    affine.yield %zero : f32
  }
  affine.dma_start %m[%n, 0], %m[0, 0], %m[1, 1], %n, %n, %n : memref<?x8xf32>, memref<?x8xf32>, memref<?x8xf32>
  affine.dma_wait %m[1, 1], %n : memref<?x8xf32>
  return
}

// -----

// Each subscript is defined in the loop, and is a dimension or a symbol all the same.
func.func @inputs(%m: memref<?xi8>, %n: index) {
  affine.for %i = 0 to 4 {
    %zero = arith.constant 0 : index
    %twice = arith.addi %n, %n : index
    %size = memref.dim %m, %zero : memref<?xi8>
    %local = memref.alloc(%twice) : memref<?xi8>
    %length = memref.dim %local, %zero : memref<?xi8>
    %share = affine.apply affine_map<()[a, b] -> (a ceildiv b)>()[%size, %length]
    %least = affine.min affine_map<()[a] -> (a, 4)>()[%share]
    %x = affine.load %m[symbol(%least)] : memref<?xi8>
    %row, %column = affine.delinearize_index %i into (%n) : index, index
    %at = affine.linearize_index disjoint [%column, %row] by (%n, 4) : index
    affine.store %x, %m[%at] : memref<?xi8>
  }
  return
}

// -----

// NOT-MLIR: it reads no result number in a subscript, and no attributes on these ops
func.func @more_than_mlir(%m: memref<4x4xi8>, %n: index) {
  %at:2 = affine.delinearize_index %n into (4, 4) : index, index
  // PRINTS: affine.load %arg0[%0#0, %0#1]
  %x = affine.load %m[%at#0, %at#1] : memref<4x4xi8>
  // PRINTS: affine.dma_wait %arg0[0, 0], %arg1 {demo.note} : memref<4x4xi8>
  affine.dma_wait %m[0, 0], %n {demo.note} : memref<4x4xi8>
  return
}

// -----
// A remainder of symbols is a symbol, though it may trap.
func.func @f(%n: index, %m: index) {
  affine.for %i = 0 to 4 {
    %0 = arith.remsi %n, %m : index
    %1 = arith.remui %0, %m : index
    %2 = arith.floordivsi %1, %m : index
    affine.for %j = 0 to %2 {
    }
  }
  return
}
