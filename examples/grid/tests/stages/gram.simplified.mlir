module {
  func.func @main() -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0 = grid.literal dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00]]> : tensor<3x2xf64> -> tensor<3x2xf64>
    %1 = grid.flip %0 : (tensor<3x2xf64>) -> tensor<2x3xf64>
    %2 = grid.product %0, %1 : (tensor<3x2xf64>, tensor<2x3xf64>) -> tensor<3x3xf64>
    grid.print %2 : tensor<3x3xf64>
    return %c0_i32 : i32
  }
}

