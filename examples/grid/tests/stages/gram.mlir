module {
  func.func private @gram(%arg0: tensor<?x?xf64>) -> tensor<?x?xf64> {
    %0 = grid.flip %arg0 : (tensor<?x?xf64>) -> tensor<?x?xf64>
    %1 = grid.product %0, %arg0 : (tensor<?x?xf64>, tensor<?x?xf64>) -> tensor<?x?xf64>
    return %1 : tensor<?x?xf64>
  }
  func.func @main() -> i32 {
    %0 = grid.literal dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00]]> : tensor<3x2xf64> -> tensor<?x?xf64>
    %1 = grid.flip %0 : (tensor<?x?xf64>) -> tensor<?x?xf64>
    %2 = call @gram(%1) : (tensor<?x?xf64>) -> tensor<?x?xf64>
    grid.print %2 : tensor<?x?xf64>
    %c0_i32 = arith.constant 0 : i32
    return %c0_i32 : i32
  }
}

