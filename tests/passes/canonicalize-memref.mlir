// FLAGS: --canonicalize
// DIALECTS: func memref scf

// A size that no type can hold stays an operand.
func.func @sizes(%x: i8, %bytes: memref<64xi8>) -> (index, memref<?x?xi8>, memref<?xi32>) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %least = arith.constant -9223372036854775808 : index
  %a = memref.alloc(%four, %least) {alignment = 8} : memref<?x?xi8>
  memref.store %x, %a[%zero, %zero] : memref<?x?xi8>
  %size = memref.dim %a, %zero : memref<?x?xi8>
  %words = memref.view %bytes[%four][%four] : memref<64xi8> to memref<?xi32>
  return %size, %a, %words : index, memref<?x?xi8>, memref<?xi32>
}
// BECOMES
func.func @sizes(%arg0: i8, %arg1: memref<64xi8>) -> (index, memref<?x?xi8>, memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c-9223372036854775808 = arith.constant -9223372036854775808 : index
  %alloc = memref.alloc(%c-9223372036854775808) {alignment = 8 : i64} : memref<4x?xi8>
  %cast = memref.cast %alloc : memref<4x?xi8> to memref<?x?xi8>
  memref.store %arg0, %alloc[%c0, %c0] : memref<4x?xi8>
  %view = memref.view %arg1[%c4][] : memref<64xi8> to memref<4xi32>
  %cast_0 = memref.cast %view : memref<4xi32> to memref<?xi32>
  return %c4, %cast, %cast_0 : index, memref<?x?xi8>, memref<?xi32>
}

// -----

// The old buffer is still freed.
func.func @unread(%x: i8, %old: memref<2xi8>, %i: index) {
  %a = memref.alloc() : memref<i8>
  memref.store %x, %a[] : memref<i8>
  memref.dealloc %a : memref<i8>
  %new = memref.realloc %old : memref<2xi8> to memref<4xi8>
  memref.store %x, %new[%i] : memref<4xi8>
  memref.dealloc %new : memref<4xi8>
  memref.copy %old, %old : memref<2xi8> to memref<2xi8>
  return
}
// BECOMES
func.func @unread(%arg0: i8, %arg1: memref<2xi8>, %arg2: index) {
  memref.dealloc %arg1 : memref<2xi8>
  return
}

// -----

// Casts that contradict each other are not joined.
func.func @casts(%m: memref<4xi8>, %other: memref<8xi8>) -> (memref<8xi8>, memref<4xi8>) {
  %any = memref.cast %m : memref<4xi8> to memref<?xi8>
  %eight = memref.cast %any : memref<?xi8> to memref<8xi8>
  memref.copy %any, %other : memref<?xi8> to memref<8xi8>
  %far = memref.memory_space_cast %m : memref<4xi8> to memref<4xi8, 1>
  %near = memref.memory_space_cast %far : memref<4xi8, 1> to memref<4xi8>
  return %eight, %near : memref<8xi8>, memref<4xi8>
}
// BECOMES
func.func @casts(%arg0: memref<4xi8>, %arg1: memref<8xi8>) -> (memref<8xi8>, memref<4xi8>) {
  %cast = memref.cast %arg0 : memref<4xi8> to memref<?xi8>
  %cast_0 = memref.cast %cast : memref<?xi8> to memref<8xi8>
  memref.copy %cast, %arg1 : memref<?xi8> to memref<8xi8>
  return %cast_0, %arg0 : memref<8xi8>, memref<4xi8>
}

// -----

func.func @metadata(%m: memref<?x2xi8>) -> (memref<?x2xi8>, index) {
  %p:6 = memref.extract_strided_metadata %m : memref<?x2xi8> -> memref<i8>, index, index, index, index, index
  %same = memref.reinterpret_cast %p#0 to offset: [0], sizes: [%p#2, 2], strides: [2, 1] : memref<i8> to memref<?x2xi8>
  return %same, %p#4 : memref<?x2xi8>, index
}
// BECOMES
func.func @metadata(%arg0: memref<?x2xi8>) -> (memref<?x2xi8>, index) {
  %c2 = arith.constant 2 : index
  return %arg0, %c2 : memref<?x2xi8>, index
}

// -----

func.func @transposes(%m: memref<2x3x4xi8>) -> memref<3x2x4xi8, strided<[4, 12, 1]>> {
  %a = memref.transpose %m (i, j, k) -> (k, i, j) : memref<2x3x4xi8> to memref<4x2x3xi8, strided<[1, 12, 4]>>
  %b = memref.transpose %a (i, j, k) -> (k, j, i)
      : memref<4x2x3xi8, strided<[1, 12, 4]>> to memref<3x2x4xi8, strided<[4, 12, 1]>>
  return %b : memref<3x2x4xi8, strided<[4, 12, 1]>>
}
// BECOMES
func.func @transposes(%arg0: memref<2x3x4xi8>) -> memref<3x2x4xi8, strided<[4, 12, 1]>> {
  %transpose = memref.transpose %arg0 (d0, d1, d2) -> (d1, d0, d2) : memref<2x3x4xi8> to memref<3x2x4xi8, strided<[4, 12, 1]>>
  return %transpose : memref<3x2x4xi8, strided<[4, 12, 1]>>
}

// -----

// The size is read before the store changes it.
func.func @dim_of_reshape(%m: memref<*xi8>, %shape: memref<?xindex>, %i: index) -> index {
  %r = memref.reshape %m(%shape) : (memref<*xi8>, memref<?xindex>) -> memref<*xi8>
  memref.store %i, %shape[%i] : memref<?xindex>
  %size = memref.dim %r, %i : memref<*xi8>
  return %size : index
}
// BECOMES
func.func @dim_of_reshape(%arg0: memref<*xi8>, %arg1: memref<?xindex>, %arg2: index) -> index {
  %0 = memref.load %arg1[%arg2] : memref<?xindex>
  memref.store %arg2, %arg1[%arg2] : memref<?xindex>
  return %0 : index
}

// -----

// A scope that frees the stack on each trip stays, even at the end of the body.
func.func @scopes(%m: memref<index>, %from: index, %to: index, %by: index) {
  scf.for %i = %from to %to step %by {
    memref.alloca_scope {
      memref.store %i, %m[] : memref<index>
    }
    memref.alloca_scope {
      %cell = memref.alloca() : memref<i8>
      "demo.use"(%cell) : (memref<i8>) -> ()
    }
  }
  return
}
// BECOMES
func.func @scopes(%arg0: memref<index>, %arg1: index, %arg2: index, %arg3: index) {
  scf.for %arg4 = %arg1 to %arg2 step %arg3 {
    memref.store %arg4, %arg0[] : memref<index>
    memref.alloca_scope  {
      %alloca = memref.alloca() : memref<i8>
      "demo.use"(%alloca) : (memref<i8>) -> ()
    }
  }
  return
}

// -----

func.func @expand_of_cast(%m: memref<8x4xf32>) -> memref<?x?x4xf32> {
  %two = arith.constant 2 : index
  %four = arith.constant 4 : index
  %any = memref.cast %m : memref<8x4xf32> to memref<?x4xf32>
  %r = memref.expand_shape %any [[0, 1], [2]] output_shape [%two, %four, 4] : memref<?x4xf32> into memref<?x?x4xf32>
  return %r : memref<?x?x4xf32>
}
// BECOMES
func.func @expand_of_cast(%m: memref<8x4xf32>) -> memref<?x?x4xf32> {
  %known = memref.expand_shape %m [[0, 1], [2]] output_shape [2, 4, 4] : memref<8x4xf32> into memref<2x4x4xf32>
  %r = memref.cast %known : memref<2x4x4xf32> to memref<?x?x4xf32>
  return %r : memref<?x?x4xf32>
}

// -----

// The descriptor of an unranked memref is on the stack, so the scope frees something.
func.func @descriptor(%m: memref<4xi8>, %given: memref<*xi8>, %c: i1) {
  cf.br ^again
^again:
  memref.alloca_scope {
    %any = memref.cast %m : memref<4xi8> to memref<*xi8>
    %other = arith.select %c, %any, %given : memref<*xi8>
    memref.copy %other, %given : memref<*xi8> to memref<*xi8>
  }
  cf.br ^again
}

// -----

// The size is not read before what may check the index.
func.func @checked(%m: memref<?xi8>, %shape: memref<?xindex>, %at: index) -> index {
  %new = memref.reshape %m(%shape) : (memref<?xi8>, memref<?xindex>) -> memref<*xi8>
  "x.check"(%at) : (index) -> ()
  %size = memref.dim %new, %at : memref<*xi8>
  return %size : index
}
