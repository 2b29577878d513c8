// DIALECTS: shape

%0 = shape.const_shape [2, -1] : tensor<2xindex>
%1 = shape.const_shape {demo.note} [] : !shape.shape
%2 = shape.const_size 3
%3 = shape.const_witness true
%4:2 = "shape.split_at"(%1, %2) : (!shape.shape, !shape.size) -> (!shape.shape, !shape.shape)
// PRINTS: shape.const_shape [2, -1] : tensor<2xindex>
// PRINTS: shape.const_shape  {demo.note}[] : !shape.shape
// PRINTS: %c3 = shape.const_size 3
// PRINTS: %head, %tail = "shape.split_at"

// -----

%n, %t, %z, %e = "demo.values"() : () -> (index, tensor<4xf32>, !shape.size, tensor<2xindex>)
// A result may be of the family that holds errors although no operand is.
%0 = shape.add %n, %n : index, index -> !shape.size
%1 = shape.div %n, %z : index, !shape.size -> !shape.size
%2 = shape.rank %e : tensor<2xindex> -> index
%3 = shape.shape_of %t : tensor<4xf32> -> tensor<?xindex>
%4 = shape.shape_of %t : tensor<4xf32> -> !shape.shape
%5 = shape.meet %e, %3, error = "ranks differ" : tensor<2xindex>, tensor<?xindex> -> tensor<2xindex>
%12 = shape.meet %3, %e : tensor<?xindex>, tensor<2xindex> -> tensor<3xindex>
%6 = shape.meet %n, %z : index, !shape.size -> index
%7 = shape.max %4, %4 : !shape.shape, !shape.shape -> !shape.shape
%8 = shape.dim %t, %z : tensor<4xf32>, !shape.size -> index
%9 = shape.broadcast %e, %4 : tensor<2xindex>, !shape.shape -> !shape.shape
%10 = shape.to_extent_tensor %9 : !shape.shape -> tensor<?xindex>
%11 = shape.size_to_index %z : !shape.size

// -----

%s, %e = "demo.values"() : () -> (!shape.shape, tensor<2xindex>)
%0 = shape.cstr_broadcastable %s, %e : !shape.shape, tensor<2xindex>
%1 = shape.assuming_all %0, %0
shape.assuming %1 {}
%2 = shape.assuming %1 -> !shape.shape {
  shape.assuming_yield %s : !shape.shape
} {demo.note}
// PRINTS: -> (!shape.shape) {

// -----

"shape.not_defined_here"() : () -> ()
