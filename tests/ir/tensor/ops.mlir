// DIALECTS: func tensor

func.func @f(%x: f32, %n: index, %keys: tensor<5x1xindex>) {
  %blank = tensor.empty(%n) : tensor<?x8xf32>
  // PRINTS: %splat = tensor.splat %arg0[%arg1] : tensor<?xf32>
  %same = tensor.splat %x[%n] : tensor<?xf32>
  %pair = tensor.from_elements %n, %n : tensor<2xindex>
  %none = tensor.from_elements : tensor<0xf32>
  %iota = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  // PRINTS: %padded = tensor.pad %splat nofold low[1] high[%arg1] {
  %framed = tensor.pad %same nofold low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<9xf32>
  %both = tensor.concat dim(0) %framed, %none : (tensor<9xf32>, tensor<0xf32>) -> tensor<?xf32>
  %square = tensor.reshape %both(%pair) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %flat = tensor.collapse_shape %blank [[0, 1]] : tensor<?x8xf32> into tensor<?xf32>
  %pairs = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 2] : tensor<?xf32> into tensor<?x2xf32>
  // PRINTS: %extracted_slice = tensor.extract_slice %0[%arg1, 0] [1, 4] [1, 2]
  %row = tensor.extract_slice %blank[%n, 0] [1, 4] [1, 2] : tensor<?x8xf32> to tensor<4xf32>
  %back = tensor.insert_slice %row into %blank[0, 4] [1, 4] [1, 1] : tensor<4xf32> into tensor<?x8xf32>
  %y = tensor.extract %row[%n] : tensor<4xf32>
  %changed = tensor.insert %y into %row[%n] : tensor<4xf32>
  %rows = tensor.gather %blank[%keys] gather_dims([0]) : (tensor<?x8xf32>, tensor<5x1xindex>) -> tensor<5x8xf32>
  %spread = tensor.scatter %rows into %blank[%keys] scatter_dims([0]) unique
      : (tensor<5x8xf32>, tensor<?x8xf32>, tensor<5x1xindex>) -> tensor<?x8xf32>
  %any = tensor.cast %row : tensor<4xf32> to tensor<*xf32>
  %bits = tensor.bitcast %row : tensor<4xf32> to tensor<?xui32>
  %rank = tensor.rank %any : tensor<*xf32>
  %size = tensor.dim %any, %n : tensor<*xf32>
  return
}
