// FLAGS: --loop-invariant-code-motion
// DIALECTS: func scf shape tensor

// The loop may not run, and only then is the divisor zero or a coordinate out of bounds.
func.func @f(%n: index, %t: tensor<4xi8>, %at: tensor<2x1xindex>) {
  scf.for %i = %n to %n step %n {
    %share = shape.div %n, %n : index, index -> index
    %some = tensor.gather %t[%at] gather_dims([0]) : (tensor<4xi8>, tensor<2x1xindex>) -> tensor<2x1xi8>
    %extent = shape.dim %t, %n : tensor<4xi8>, index -> index
    "x.use"(%share, %some, %extent) : (index, tensor<2x1xi8>, index) -> ()
  }
  return
}
