// DIALECTS: func tensor

func.func @f(%t: tensor<2xi8>) {
  // expected-error @below {{are cast incompatible}}
  %u = tensor.bitcast %t : tensor<2xi8> to tensor<2xf16>
  return
}

// -----

func.func @f(%t: tensor<2xi8>) {
  // expected-error @below {{are cast incompatible}}
  %u = tensor.cast %t : tensor<2xi8> to tensor<?x?xi8>
  return
}

// -----

func.func @f(%a: tensor<2x3xi8>, %b: tensor<?x4xi8>) {
  // expected-error @below {{static concatenation size mismatch along non-concatenated dimension 1}}
  %t = tensor.concat dim(0) %a, %b : (tensor<2x3xi8>, tensor<?x4xi8>) -> tensor<?x?xi8>
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @below {{'result' must be statically shaped tensor of any type values, but got 'tensor<?xi8>'}}
  %t = tensor.from_elements %x : tensor<?xi8>
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @below {{failed to verify that operand types match result element type}}
  %t = "tensor.from_elements"(%x) : (i8) -> tensor<2xi8>
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @below {{must have one body argument per input dimension}}
  %t = tensor.generate {
    tensor.yield %x : i8
  } : tensor<2xi8>
  return
}

// -----

func.func @f(%x: i8) {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %t = tensor.splat %x : tensor<?xi8>
  return
}

// -----

func.func @f(%t: tensor<2xi8>, %x: i8) {
  // expected-error @below {{specified type 'tensor<4xi8>' does not match the inferred type 'tensor<5xi8>'}}
  %p = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<4xi8>
  return
}

// -----

func.func @f(%t: tensor<2xi8>, %x: i8) {
  // expected-error @below {{failed to infer expectedType from sourceType 'tensor<2xi8>', specified resultType is 'tensor<2xi8>'}}
  %p = tensor.pad %t low[] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<2xi8>
  return
}

// -----

func.func @f(%t: tensor<2xi8>, %x: i8) {
  // expected-error @below {{expected block argument 1 to be an index}}
  %p = tensor.pad %t low[0] high[0] {
  ^bb0(%i: i8):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<2xi8>
  return
}

// -----

func.func @f(%t: tensor<*xi8>, %s: tensor<?xindex>) {
  // expected-error @below {{cannot use shape operand with dynamic length to reshape to statically-ranked tensor type}}
  %u = tensor.reshape %t(%s) : (tensor<*xi8>, tensor<?xindex>) -> tensor<?xi8>
  return
}

// -----

func.func @f(%t: tensor<8xi8>) {
  // expected-error @below {{expected the expanded type, 'tensor<8xi8>' to have a higher (or same) rank than the collapsed type, 'tensor<2x4xi8>'.}}
  %u = tensor.collapse_shape %t [[0]] : tensor<8xi8> into tensor<2x4xi8>
  return
}

// -----

func.func @f(%t: tensor<2x4xi8>) {
  // expected-error @below {{expected collapsed rank (1) to equal the number of reassociation maps (2).}}
  %u = tensor.collapse_shape %t [[0], [1]] : tensor<2x4xi8> into tensor<8xi8>
  return
}

// -----

func.func @f(%t: tensor<2x4xi8>) {
  // expected-error @below {{expected reassociation map #0 to have size equal to the expanded rank (2), but it is  1.}}
  %u = tensor.collapse_shape %t [[0]] : tensor<2x4xi8> into tensor<8xi8>
  return
}

// -----

func.func @f(%t: tensor<2x4x3xi8>) {
  // expected-error @below {{expected reassociation map #1 to be valid and contiguous.}}
  %u = tensor.collapse_shape %t [[0], [2, 1]] : tensor<2x4x3xi8> into tensor<2x12xi8>
  return
}

// -----

func.func @f(%t: tensor<2x?xi8>) {
  // expected-error @below {{expected dimension 0 of collapsed type to be dynamic since one or more}}
  %u = tensor.collapse_shape %t [[0, 1]] : tensor<2x?xi8> into tensor<8xi8>
  return
}

// -----

func.func @f(%t: tensor<2x4xi8>) {
  // expected-error @below {{expected collapsed type to be 'tensor<8xi8>', but got 'tensor<8xi1>'}}
  %u = tensor.collapse_shape %t [[0, 1]] : tensor<2x4xi8> into tensor<8xi1>
  return
}

// -----

func.func @f(%t: tensor<8xi8>) {
  // expected-error @below {{reassociation indices must not be empty}}
  %u = tensor.collapse_shape %t [[]] : tensor<8xi8> into tensor<8xi8>
  return
}

// -----

func.func @f(%t: tensor<8xi8>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds: 9 >= 8}}
  %u = tensor.extract_slice %t[3] [3] [3] : tensor<8xi8> to tensor<3xi8>
  return
}

// -----

func.func @f(%t: tensor<8x8xi8>, %u: tensor<2xi8>) {
  // expected-error @below {{expected type to be 'tensor<2x2xi8>' or a rank-reduced version. (size mismatch)}}
  %v = tensor.insert_slice %u into %t[0, 0] [2, 2] [1, 1] : tensor<2xi8> into tensor<8x8xi8>
  return
}

// -----

func.func @f(%t: tensor<8xi8>) {
  // expected-error @below {{expected InParallelOpInterface parent, got:}}
  tensor.parallel_insert_slice %t into %t[0] [8] [1] : tensor<8xi8> into tensor<8xi8>
  return
}

// -----

func.func @f(%t: tensor<4x5xi8>, %at: tensor<3x2xindex>) {
  // expected-error @below {{gather_dims length must match the size of last dimension of indices}}
  %u = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x5xi8>, tensor<3x2xindex>) -> tensor<3x5xi8>
  return
}

// -----

func.func @f(%t: tensor<4x5xi8>, %u: tensor<3x4xi8>, %at: tensor<3x1xindex>) {
  // expected-error @below {{source type mismatch: expected 'tensor<3x1x5xi8>' or its rank-reduced variant 'tensor<3x5xi8>' (got: 'tensor<3x4xi8>')}}
  %v = tensor.scatter %u into %t[%at] scatter_dims([0]) unique : (tensor<3x4xi8>, tensor<4x5xi8>, tensor<3x1xindex>) -> tensor<4x5xi8>
  return
}

// -----

// NOT-MLIR: it crashes
func.func @f(%t: tensor<*xi8>) {
  // expected-error @below {{expects ranked tensor types}}
  %u = tensor.collapse_shape %t [[0, 1]] : tensor<*xi8> into tensor<8xi8>
  return
}

// -----

// NOT-MLIR: it lists a type for each element before it counts them
func.func @f(%x: i8) {
  // expected-error @below {{number of operands and types do not match: got 1 operands and 1000000000000 types}}
  %t = tensor.from_elements %x : tensor<1000000000000xi8>
  return
}

// -----
// NOT-MLIR: mlir-opt accepts it.
func.func @f(%t: tensor<4xf32>) {
  // expected-error @below {{rank 0 tensors can only be expanded to or collapsed from ones}}
  %0 = tensor.collapse_shape %t [] : tensor<4xf32> into tensor<f32>
  return
}
