// DIALECTS: func memref

// PRINTS: memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]> {alignment = 16 : i64}
memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]> {alignment = 16}
// PRINTS: memref.global @"a b" : memref<f32> = uninitialized
memref.global @"a b" : memref<f32> = uninitialized
memref.global @elsewhere : memref<2xi8>

func.func @memory(%n: index, %x: i32) {
  %primes = memref.get_global @primes : memref<3xi32>
  // PRINTS: %alloc = memref.alloc(%arg0)[%arg0] : memref<?xi32, strided<[?]>>
  %a = memref.alloc(%n)[%n] : memref<?xi32, strided<[?]>>
  %b = memref.realloc %primes(%n) : memref<3xi32> to memref<?xi32>
  memref.copy %a, %b : memref<?xi32, strided<[?]>> to memref<?xi32>
  // PRINTS: memref.prefetch %1[%arg0], write, locality<2>, instr : memref<?xi32>
  memref.prefetch %b[%n], write, locality<2>, instr : memref<?xi32>
  // PRINTS: memref.alloca_scope  -> (i32) {
  %y = memref.alloca_scope -> i32 {
    %cell = memref.alloca() : memref<i32>
    memref.store %x, %cell[] {nontemporal = true} : memref<i32>
    %z = memref.load %cell[] : memref<i32>
    memref.alloca_scope.return %z : i32
  }
  %old = memref.atomic_rmw maxu %x, %b[%n] : (i32, memref<?xi32>) -> i32
  %older = memref.generic_atomic_rmw %b[%n] : memref<?xi32> {
  ^bb0(%current: i32):
    memref.atomic_yield %current : i32
  }
  memref.dma_start %b[%n], %primes[%n], %n, %b[%n], %n, %n : memref<?xi32>, memref<3xi32>, memref<?xi32>
  memref.dma_wait %b[%n], %n : memref<?xi32>
  memref.dealloc %b : memref<?xi32>
  return
}

// -----

func.func @views(%m: memref<4x6xf32>, %bytes: memref<?xi8, strided<[1]>>, %shape: memref<?xi32>, %n: index) {
  // PRINTS: %subview = memref.subview %arg0[%arg3, 5] [1, 3] [1, -2]
  %row = memref.subview %m[%n, 5] [1, 3] [1, -2] : memref<4x6xf32> to memref<3xf32, strided<[-2], offset: ?>>
  // The strides show which dimension of size 1 is left out.
  %one = memref.subview %m[0, 0] [1, 1] [1, 1] : memref<4x6xf32> to memref<1xf32, strided<[6]>>
  %t = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32, affine_map<(i, j) -> (i + j * 6)>>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32> into memref<24xf32>
  %tall = memref.expand_shape %row [[0, 1]] output_shape [3, 1]
      : memref<3xf32, strided<[-2], offset: ?>> into memref<3x1xf32, strided<[-2, -2], offset: ?>>
  %any = memref.reshape %m(%shape) : (memref<4x6xf32>, memref<?xi32>) -> memref<*xf32>
  %floats = memref.view %bytes[%n][%n] : memref<?xi8, strided<[1]>> to memref<?x2xf32>
  // PRINTS: %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata
  %parts:6 = memref.extract_strided_metadata %m : memref<4x6xf32> -> memref<f32>, index, index, index, index, index
  // PRINTS: to offset: [%offset], sizes: [8], strides: [%strides#0]
  %again = memref.reinterpret_cast %parts#0 to offset: [%parts#1], sizes: [8], strides: [%parts#4]
      : memref<f32> to memref<8xf32, strided<[?], offset: ?>>
  %ranked = memref.cast %any : memref<*xf32> to memref<?xf32>
  %far = memref.memory_space_cast %flat : memref<24xf32> to memref<24xf32, 3>
  %aligned = memref.assume_alignment %flat, 16 : memref<24xf32>
  %apart:2 = memref.distinct_objects %flat, %shape : memref<24xf32>, memref<?xi32>
  %address = memref.extract_aligned_pointer_as_index %m : memref<4x6xf32> -> index
  %rank = memref.rank %any : memref<*xf32>
  %size = memref.dim %any, %n : memref<*xf32>
  return
}
