module {
  func.func @main() -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0 = grid.literal dense<[[1.000000e+00, 2.000000e+00, 3.000000e+00], [4.000000e+00, 5.000000e+00, 6.000000e+00]]> : tensor<2x3xf64> -> tensor<2x3xf64>
    %1 = grid.literal dense<[[1.000000e+00, 2.000000e+00]]> : tensor<1x2xf64> -> tensor<1x2xf64>
    %2 = grid.product %1, %0 : (tensor<1x2xf64>, tensor<2x3xf64>) -> tensor<1x3xf64>
    %3 = grid.flip %2 : (tensor<1x3xf64>) -> tensor<3x1xf64>
    grid.print %3 : tensor<3x1xf64>
    %4 = grid.add %1, %1 : (tensor<1x2xf64>, tensor<1x2xf64>) -> tensor<1x2xf64>
    grid.print %4 : tensor<1x2xf64>
    %5 = grid.literal dense<1.000000e+00> : tensor<2x1xf64> -> tensor<2x1xf64>
    %6 = grid.mul %1, %5 : (tensor<1x2xf64>, tensor<2x1xf64>) -> tensor<2x2xf64>
    grid.print %6 : tensor<2x2xf64>
    %7 = grid.add %0, %0 : (tensor<2x3xf64>, tensor<2x3xf64>) -> tensor<2x3xf64>
    %8 = grid.flip %7 : (tensor<2x3xf64>) -> tensor<3x2xf64>
    %9 = grid.sub %1, %1 : (tensor<1x2xf64>, tensor<1x2xf64>) -> tensor<1x2xf64>
    %10 = grid.flip %9 : (tensor<1x2xf64>) -> tensor<2x1xf64>
    %11 = grid.product %8, %10 : (tensor<3x2xf64>, tensor<2x1xf64>) -> tensor<3x1xf64>
    %12 = grid.add %11, %8 : (tensor<3x1xf64>, tensor<3x2xf64>) -> tensor<3x2xf64>
    grid.print %12 : tensor<3x2xf64>
    return %c0_i32 : i32
  }
}

