// FLAGS: --loop-invariant-code-motion
// DIALECTS: func memref scf shape tensor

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

// -----

// These assert a size, or fill as many elements as they are told.
func.func @sizes(%n: index, %t: tensor<?xi8>, %zero: i8) {
  scf.for %i = %n to %n step %n {
    %four = tensor.cast %t : tensor<?xi8> to tensor<4xi8>
    %bits = tensor.bitcast %t : tensor<?xi8> to tensor<4xui8>
    "x.use"(%bits) : (tensor<4xui8>) -> ()
    %many = tensor.splat %zero[%n] : tensor<?xi8>
    %part = tensor.extract_slice %t[%n] [2] [1] : tensor<?xi8> to tensor<2xi8>
    %wider = tensor.pad %t low[%n] high[0] {
    ^bb0(%at: index):
      tensor.yield %zero : i8
    } : tensor<?xi8> to tensor<?xi8>
    "x.use"(%four, %many, %part, %wider) : (tensor<4xi8>, tensor<?xi8>, tensor<2xi8>, tensor<?xi8>) -> ()
  }
  return
}

// -----

// This one only forgets.
func.func @forgets(%n: index, %t: tensor<4xi8>) {
  scf.for %i = %n to %n step %n {
    %some = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
    "x.use"(%some) : (tensor<?xi8>) -> ()
  }
  return
}
// BECOMES
func.func @forgets(%n: index, %t: tensor<4xi8>) {
  %some = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  scf.for %i = %n to %n step %n {
    "x.use"(%some) : (tensor<?xi8>) -> ()
  }
  return
}

// -----

// The loop frees the descriptor after each trip, and one around it might not.
func.func @descriptor(%n: index, %m: memref<4xi8>) {
  scf.for %i = %n to %n step %n {
    %any = memref.cast %m : memref<4xi8> to memref<*xi8>
    "x.use"(%any) : (memref<*xi8>) -> ()
  }
  return
}
