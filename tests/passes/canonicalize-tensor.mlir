// FLAGS: --canonicalize
// DIALECTS: func tensor

func.func @constants(%i: index) -> (i8, i8, i8, tensor<2x2xi8>, tensor<3xi8>, i8) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %nine = arith.constant 9 : index
  %dense = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %sparse = arith.constant sparse<[[0, 1], [1, 0]], [7, 8]> : tensor<2x2xi8>
  %square = tensor.expand_shape %dense [[0, 1]] output_shape [2, 2] : tensor<4xi8> into tensor<2x2xi8>
  %a = tensor.extract %square[%one, %zero] : tensor<2x2xi8>
  %b = tensor.extract %sparse[%one, %zero] : tensor<2x2xi8>
  %c = tensor.extract %sparse[%one, %one] : tensor<2x2xi8>
  %listed = tensor.from_elements %a, %b, %c, %a : tensor<2x2xi8>
  %same = tensor.splat %b : tensor<5xi8>
  %part = tensor.extract_slice %same[%i] [3] [1] : tensor<5xi8> to tensor<3xi8>
  %outside = tensor.extract %dense[%nine] : tensor<4xi8>
  return %a, %b, %c, %listed, %part, %outside : i8, i8, i8, tensor<2x2xi8>, tensor<3xi8>, i8
}
// BECOMES
func.func @constants(%arg0: index) -> (i8, i8, i8, tensor<2x2xi8>, tensor<3xi8>, i8) {
  %c9 = arith.constant 9 : index
  %cst = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %c3_i8 = arith.constant 3 : i8
  %c8_i8 = arith.constant 8 : i8
  %c0_i8 = arith.constant 0 : i8
  %cst_0 = arith.constant dense<[[3, 8], [0, 3]]> : tensor<2x2xi8>
  %cst_1 = arith.constant dense<8> : tensor<3xi8>
  %extracted = tensor.extract %cst[%c9] : tensor<4xi8>
  return %c3_i8, %c8_i8, %c0_i8, %cst_0, %cst_1, %extracted : i8, i8, i8, tensor<2x2xi8>, tensor<3xi8>, i8
}

// -----

func.func @sizes(%a: tensor<?x3xi8>, %b: tensor<2x?xi8>, %n: index) -> (tensor<?x?xi8>, index, tensor<?xi8>) {
  %zero = arith.constant 0 : index
  %both = tensor.concat dim(0) %a, %b : (tensor<?x3xi8>, tensor<2x?xi8>) -> tensor<?x?xi8>
  %blank = tensor.empty(%n) : tensor<?xi8>
  %size = tensor.dim %blank, %zero : tensor<?xi8>
  %none = tensor.empty(%zero) : tensor<?xi8>
  return %both, %size, %none : tensor<?x?xi8>, index, tensor<?xi8>
}
// BECOMES
func.func @sizes(%arg0: tensor<?x3xi8>, %arg1: tensor<2x?xi8>, %arg2: index) -> (tensor<?x?xi8>, index, tensor<?xi8>) {
  %cast = tensor.cast %arg1 : tensor<2x?xi8> to tensor<2x3xi8>
  %concat = tensor.concat dim(0) %arg0, %cast : (tensor<?x3xi8>, tensor<2x3xi8>) -> tensor<?x3xi8>
  %cast_0 = tensor.cast %concat : tensor<?x3xi8> to tensor<?x?xi8>
  %0 = tensor.empty() : tensor<0xi8>
  %cast_1 = tensor.cast %0 : tensor<0xi8> to tensor<?xi8>
  return %cast_0, %arg2, %cast_1 : tensor<?x?xi8>, index, tensor<?xi8>
}

// -----

// A body that reads memory would read it too late.
func.func @generated(%m: memref<index>, %i: index) -> (index, index) {
  %squares = tensor.generate {
  ^bb0(%j: index):
    %square = arith.muli %j, %j : index
    tensor.yield %square : index
  } : tensor<8xindex>
  %read = tensor.generate {
  ^bb0(%j: index):
    %x = "demo.read"(%m) : (memref<index>) -> index
    tensor.yield %x : index
  } : tensor<8xindex>
  %a = tensor.extract %squares[%i] : tensor<8xindex>
  %b = tensor.extract %read[%i] : tensor<8xindex>
  return %a, %b : index, index
}
// BECOMES
func.func @generated(%arg0: memref<index>, %arg1: index) -> (index, index) {
  %generated = tensor.generate  {
  ^bb0(%arg2: index):
    %1 = "demo.read"(%arg0) : (memref<index>) -> index
    tensor.yield %1 : index
  } : tensor<8xindex>
  %0 = arith.muli %arg1, %arg1 : index
  %extracted = tensor.extract %generated[%arg1] : tensor<8xindex>
  return %0, %extracted : index, index
}

// -----

// The slice would run out of bounds, which its op may not say.
func.func @bad_slice(%t: tensor<4xi8>) -> tensor<?xi8> {
  %five = arith.constant 5 : index
  %part = tensor.extract_slice %t[0] [%five] [1] : tensor<4xi8> to tensor<?xi8>
  return %part : tensor<?xi8>
}

// -----

func.func @reshapes(%t: tensor<?x4xi8>, %shape: tensor<1xi32>) -> (tensor<?x4xi8>, index) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %rows = tensor.dim %t, %zero : tensor<?x4xi8>
  %own = tensor.from_elements %rows, %four : tensor<2xindex>
  %flat = tensor.reshape %t(%shape) : (tensor<?x4xi8>, tensor<1xi32>) -> tensor<?xi8>
  %same = tensor.reshape %flat(%own) : (tensor<?xi8>, tensor<2xindex>) -> tensor<?x4xi8>
  %count = tensor.dim %flat, %zero : tensor<?xi8>
  return %same, %count : tensor<?x4xi8>, index
}
// BECOMES
func.func @reshapes(%arg0: tensor<?x4xi8>, %arg1: tensor<1xi32>) -> (tensor<?x4xi8>, index) {
  %c0 = arith.constant 0 : index
  %extracted = tensor.extract %arg1[%c0] : tensor<1xi32>
  %0 = arith.index_cast %extracted : i32 to index
  return %arg0, %0 : tensor<?x4xi8>, index
}

// -----

// What is cut off does not come back.
func.func @cropped(%t: tensor<4xf32>, %c: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %a = tensor.pad %t low[-1] high[0] { ^bb0(%i: index): tensor.yield %c : f32 } : tensor<4xf32> to tensor<3xf32>
  %b = tensor.pad %a low[1] high[0] { ^bb0(%i: index): tensor.yield %c : f32 } : tensor<3xf32> to tensor<4xf32>
  %d = tensor.pad %t low[-1] high[1] { ^bb0(%i: index): tensor.yield %c : f32 } : tensor<4xf32> to tensor<4xf32>
  return %b, %d : tensor<4xf32>, tensor<4xf32>
}
