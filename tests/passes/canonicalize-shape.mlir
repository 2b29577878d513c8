// FLAGS: --canonicalize
// DIALECTS: shape func

func.func @computed(%t: tensor<3x1xf32>) -> !shape.size {
  %own = shape.shape_of %t : tensor<3x1xf32> -> !shape.shape
  %other = shape.const_shape [2, 1, 5] : !shape.shape
  %both = shape.broadcast %own, %other : !shape.shape, !shape.shape -> !shape.shape
  %count = shape.num_elements %both : !shape.shape -> !shape.size
  return %count : !shape.size
}
// BECOMES
func.func @computed(%t: tensor<3x1xf32>) -> !shape.size {
  %count = shape.const_size 30
  return %count : !shape.size
}

// -----

// A constraint that fails stays, and so do a count that overflows and a comparison of unknown extents.
func.func @stay() -> (!shape.witness, !shape.size, i1) {
  %false = arith.constant false
  %huge = shape.const_shape [4294967296, 4294967296] : !shape.shape
  %unknown = shape.const_shape [-9223372036854775808, 4294967296] : !shape.shape
  %witness = shape.cstr_require %false, "never"
  %count = shape.num_elements %huge : !shape.shape -> !shape.size
  %same = shape.shape_eq %unknown, %huge : !shape.shape, !shape.shape
  return %witness, %count, %same : !shape.witness, !shape.size, i1
}

// -----

func.func @assumed(%t: tensor<?x4xf32>, %u: tensor<4xf32>) -> i8 {
  %a = shape.shape_of %t : tensor<?x4xf32> -> !shape.shape
  %b = shape.shape_of %u : tensor<4xf32> -> !shape.shape
  %fit = shape.cstr_broadcastable %a, %b : !shape.shape, !shape.shape
  %same = shape.cstr_eq %a, %a : !shape.shape, !shape.shape
  %all = shape.assuming_all %fit, %same
  %r = shape.assuming %all -> (i8) {
    %made = "x.make"() : () -> i8
    shape.assuming_yield %made : i8
  }
  return %r : i8
}
// BECOMES
func.func @assumed(%t: tensor<?x4xf32>, %u: tensor<4xf32>) -> i8 {
  %made = "x.make"() : () -> i8
  return %made : i8
}
