// DIALECTS: shape

module attributes {shape.lib = [@unary, @binary]} {
  shape.function_library @unary attributes {demo.note} {
    func @same(%x: !shape.value_shape) -> !shape.shape {
      %0 = shape_of %x : !shape.value_shape -> !shape.shape
      return %0 : !shape.shape
    }
  } mapping {demo.negate = @same}
  shape.function_library @binary {
    func private @widest(!shape.value_shape, !shape.value_shape) -> !shape.shape
  } mapping {demo.add = @widest}
}
// PRINTS: %0 = shape_of %arg0
// PRINTS: } mapping {demo.negate = @same}

// -----

module attributes {shape.lib = @inner::@rules, shape.other = 1} {
  module @inner {
    shape.function_library @rules {
      func private @rule()
    } mapping {}
  }
}
