// DIALECTS: func memref

func.func @f() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %m = memref.alloc() : memref<2x?xi8>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{symbol operand count does not equal memref symbol count: expected 2, got 1}}
  %m = memref.alloca()[%n] : memref<2xi8, strided<[?], offset: ?>>
  return
}

// -----

// expected-error @below {{requires an ancestor op with AutomaticAllocationScope trait}}
%m = memref.alloca() : memref<i8>

// -----

func.func @f(%m: memref<2xi8>) {
  // expected-error @below {{unsupported layout for result memref type 'memref<4xi8, strided<[2]>>'}}
  %n = memref.realloc %m : memref<2xi8> to memref<4xi8, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<2xi8>) {
  // expected-error @below {{different memory spaces specified for source memref type 'memref<2xi8>' and result memref type 'memref<4xi8, 1>'}}
  %n = memref.realloc %m : memref<2xi8> to memref<4xi8, 1>
  return
}

// -----

func.func @f(%m: memref<2xi8>) {
  // expected-error @below {{missing dimension operand for result type 'memref<?xi8>'}}
  %n = memref.realloc %m : memref<2xi8> to memref<?xi8>
  return
}

// -----

func.func @f(%m: memref<2xi8>) {
  // expected-error @below {{alignment must be power of 2}}
  %n = memref.assume_alignment %m, 6 : memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<2xi8>) {
  // expected-error @below {{operand types and result types must match}}
  %n = "memref.distinct_objects"(%m) : (memref<2xi8>) -> memref<3xi8>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expected at least one operand}}
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

// expected-error @below {{initial value shape expected to be 2, 3 but was 6}}
"memref.global"() <{sym_name = "g", type = memref<2x3xi8>, initial_value = dense<0> : tensor<6xi8>}> : () -> ()

// -----

// expected-error @below {{initial value should be a unit or elements attribute, but got 1 : i8}}
"memref.global"() <{sym_name = "g", type = memref<i8>, initial_value = 1 : i8}> : () -> ()

// -----

// expected-error @below {{type should be static shaped memref, but got 'memref<?xi8>'}}
"memref.global"() <{sym_name = "g", type = memref<?xi8>}> : () -> ()

// -----

// expected-error @below {{visibility expected to be one of}}
memref.global "hidden" @g : memref<i8>

// -----

func.func @f() {
  // expected-error @below {{'f' does not reference a valid global memref}}
  %m = memref.get_global @f : memref<i8>
  return
}

// -----

func.func @f(%m: memref<2xi8>) {
  // expected-error @below {{incorrect number of indices for load, expected 1 but got 0}}
  %x = memref.load %m[] : memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<2xi8>, %x: i8) {
  // expected-error @below {{store index operand count not equal to memref rank}}
  memref.store %x, %m[] : memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<2xi8>) {
  // expected-error @below {{too few indices}}
  memref.prefetch %m[], write, locality<0>, instr : memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<i8>) {
  // expected-error @below {{cache type has to be 'data' or 'instr'}}
  memref.prefetch %m[], write, locality<0>, code : memref<i8>
  return
}

// -----

func.func @f(%m: memref<f32>, %x: f32) {
  // expected-error @below {{with kind 'ori' expects an integer type}}
  %old = memref.atomic_rmw ori %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @below {{expected block argument of the same type result type}}
  %old = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%x: f64):
    memref.atomic_yield %x : f64
  }
  return
}

// -----

func.func @f(%m: memref<f32>, %y: f64) {
  %old = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%x: f32):
    // expected-error @below {{types mismatch between yield op: 'f64' and its parent: 'f32'}}
    memref.atomic_yield %y : f64
  }
  return
}

// -----

func.func @f(%m: memref<f32>) {
  %old = memref.generic_atomic_rmw %m[] : memref<f32> {
  ^bb0(%x: f32):
    // expected-error @below {{should contain only operations with no side effects}}
    %y = memref.load %m[] : memref<f32>
    memref.atomic_yield %y : f32
  }
  return
}

// -----

func.func @f(%m: memref<i8>, %n: index) {
  // expected-error @below {{expected two stride related operands}}
  memref.dma_start %m[], %m[], %n, %m[], %n : memref<i8>, memref<i8>, memref<i8>
  return
}

// -----

func.func @f(%m: memref<i8>, %n: index, %x: i8) {
  // expected-error @below {{expected stride and num elements per stride to be of type index}}
  "memref.dma_start"(%m, %m, %n, %m, %n, %x) : (memref<i8>, memref<i8>, index, memref<i8>, index, i8) -> ()
  return
}

// -----

func.func @f(%m: memref<2xi8>) {
  // expected-error @below {{are cast incompatible}}
  %n = memref.cast %m : memref<2xi8> to memref<2xi8, strided<[1], offset: 1>>
  return
}

// -----

func.func @f(%m: memref<2xi8>) {
  // expected-error @below {{are cast incompatible}}
  %n = memref.memory_space_cast %m : memref<2xi8> to memref<?xi8, 1>
  return
}

// -----

func.func @f(%m: memref<8xi8>) {
  // expected-error @below {{different element types specified for source type 'memref<8xi8>' and result memref type 'memref<2xi32>'}}
  %n = memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [1] : memref<8xi8> to memref<2xi32>
  return
}

// -----

func.func @f(%m: memref<8xi8>, %n: index) {
  // expected-error @below {{expected result type with size = dynamic instead of 2 in dim = 0}}
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<8xi8> to memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<8xi8>) {
  // expected-error @below {{expected 2 size values, got 1}}
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [8], strides: [1] : memref<8xi8> to memref<2x4xi8>
  return
}

// -----

func.func @f(%m: memref<8xi8>, %s: memref<2xindex>) {
  // expected-error @below {{length of shape operand differs from the result's memref rank}}
  %v = memref.reshape %m(%s) : (memref<8xi8>, memref<2xindex>) -> memref<?xi8>
  return
}

// -----

func.func @f(%m: memref<8xi8>, %s: memref<1xindex>) {
  // expected-error @below {{element types of source and destination memref types should be the same}}
  %v = memref.reshape %m(%s) : (memref<8xi8>, memref<1xindex>) -> memref<?xi1>
  return
}

// -----

func.func @f(%m: memref<2x4xi8>) {
  // expected-error @below {{has source rank 2 and result rank 1. This is not an expansion (2 > 1).}}
  %v = memref.expand_shape %m [[0], [1]] output_shape [8] : memref<2x4xi8> into memref<8xi8>
  return
}

// -----

func.func @f(%m: memref<8xi8>) {
  // expected-error @below {{invalid output shape provided at pos 1}}
  %v = memref.expand_shape %m [[0, 1]] output_shape [2, 5] : memref<8xi8> into memref<2x4xi8>
  return
}

// -----

func.func @f(%m: memref<8xi8>) {
  // expected-error @below {{expected number of static shape bounds to be equal to the output rank (2) but found 1 inputs instead}}
  %v = memref.expand_shape %m [[0, 1]] output_shape [8] : memref<8xi8> into memref<2x4xi8>
  return
}

// -----

func.func @f(%m: memref<2x4x1xi8>) {
  // expected-error @below {{expanded rank (3) inconsistent with number of reassociation indices (2)}}
  %v = memref.collapse_shape %m [[0, 1]] : memref<2x4x1xi8> into memref<8xi8>
  return
}

// -----

func.func @f(%m: memref<2x4xi8, strided<[5, 1]>>) {
  // expected-error @below {{invalid source layout map or collapsing non-contiguous dims}}
  %v = memref.collapse_shape %m [[0, 1]] : memref<2x4xi8, strided<[5, 1]>> into memref<8xi8, strided<[1]>>
  return
}

// -----

func.func @f(%m: memref<4xi8, affine_map<(i) -> (i floordiv 2)>>) {
  // expected-error @below {{is not strided}}
  %v = memref.subview %m[0] [2] [1] : memref<4xi8, affine_map<(i) -> (i floordiv 2)>> to memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<4xi8>) {
  // expected-error @below {{expected offsets to be non-negative, but got -1}}
  %v = memref.subview %m[-1] [2] [1] : memref<4xi8> to memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<4xi8>) {
  // expected-error @below {{expected result rank to be smaller or equal to the source rank, but got 'memref<1x2xi8>'}}
  %v = memref.subview %m[0] [2] [1] : memref<4xi8> to memref<1x2xi8>
  return
}

// -----

func.func @f(%m: memref<4xi8>) {
  // expected-error @below {{expected result element type to be 'i8', but got 'memref<2xi1>'}}
  %v = memref.subview %m[0] [2] [1] : memref<4xi8> to memref<2xi1>
  return
}

// -----

func.func @f(%m: memref<4xi8>, %n: index) {
  // expected-error @below {{expected the number of 'sizes' to match the number of dynamic entries in 'static_sizes' (1 vs 0)}}
  %v = "memref.subview"(%m, %n) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (memref<4xi8>, index) -> memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<4x4xi8>) {
  // expected-error @below {{expected mixed offsets rank to match mixed sizes rank (2 vs 1)}}
  %v = memref.subview %m[0, 0] [2] [1] : memref<4x4xi8> to memref<2xi8>
  return
}

// -----

func.func @f(%m: memref<2x3xi8>) {
  // expected-error @below {{is not equivalent to the canonical transposed input type 'memref<3x2xi8, affine_map<(d0, d1) -> (d0 + d1 * 3)>>'}}
  %v = memref.transpose %m (i, j) -> (j, i) : memref<2x3xi8> to memref<3x2xi8>
  return
}

// -----

func.func @f(%m: memref<8xi8>, %at: index) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  %v = memref.view %m[%at][%at] : memref<8xi8> to memref<2xi32>
  return
}

// -----

// NOT-MLIR: it takes any kind that it has no rule for
func.func @f(%m: memref<i8>, %x: i8) {
  // expected-error @below {{with kind 'maxnumf' expects a floating-point type}}
  %old = memref.atomic_rmw maxnumf %x, %m[] : (i8, memref<i8>) -> i8
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  // expected-error @below {{are cast incompatible}}
  %0 = memref.cast %m : memref<4xf32> to memref<5xf32>
  return
}
