// DIALECTS: shape

%n, %z = "demo.values"() : () -> (index, !shape.size)
// expected-error @below {{'shape.add' op if at least one of the operands can hold error values then the result must be of type `size` to propagate them}}
%0 = shape.add %n, %z : index, !shape.size -> index

// -----

%s = "demo.values"() : () -> !shape.shape
// expected-error @below {{'shape.num_elements' op if at least one of the operands can hold error values then the result must be of type `size` to propagate them}}
%0 = shape.num_elements %s : !shape.shape -> index

// -----

%z, %e = "demo.values"() : () -> (!shape.size, tensor<2xindex>)
// expected-error @below {{'shape.get_extent' op if at least one of the operands can hold error values then the result must be of type `size` to propagate them}}
%0 = shape.get_extent %e, %z : tensor<2xindex>, !shape.size -> index

// -----

%s, %e = "demo.values"() : () -> (!shape.shape, tensor<2xindex>)
// expected-error @below {{'shape.broadcast' op if at least one of the operands can hold error values then the result must be of type `shape` to propagate them}}
%0 = shape.broadcast %s, %e : !shape.shape, tensor<2xindex> -> tensor<?xindex>

// -----

%vs = "demo.values"() : () -> !shape.value_shape
// expected-error @below {{'shape.shape_of' op if at least one of the operands can hold error values then the result must be of type `shape` to propagate them}}
%0 = shape.shape_of %vs : !shape.value_shape -> tensor<?xindex>

// -----

%t = "demo.values"() : () -> tensor<4xf32>
// expected-error @below {{'shape.shape_of' op inferred type(s) 'tensor<1xindex>' are incompatible with return type(s) of operation 'tensor<2xindex>'}}
// expected-error @below {{'shape.shape_of' op failed to infer returned types}}
%0 = shape.shape_of %t : tensor<4xf32> -> tensor<2xindex>

// -----

// expected-error @below {{'shape.const_shape' op inferred type(s) 'tensor<2xindex>' are incompatible with return type(s) of operation 'tensor<?xindex>'}}
// expected-error @below {{'shape.const_shape' op failed to infer returned types}}
%0 = shape.const_shape [1, 2] : tensor<?xindex>

// -----

%s, %z = "demo.values"() : () -> (!shape.shape, !shape.size)
// expected-error @below {{'shape.max' op inferred type(s) '!shape.size' are incompatible with return type(s) of operation '!shape.shape'}}
// expected-error @below {{'shape.max' op failed to infer returned types}}
%0 = shape.max %s, %z : !shape.shape, !shape.size -> !shape.shape

// -----

%n, %s = "demo.values"() : () -> (index, !shape.shape)
// expected-error @below {{requires all sizes or shapes}}
// expected-error @below {{'shape.meet' op failed to infer returned types}}
%0 = shape.meet %s, %n : !shape.shape, index -> index

// -----

%e, %e3 = "demo.values"() : () -> (tensor<2xindex>, tensor<3xindex>)
// expected-error @below {{unequal shape cardinality}}
// expected-error @below {{'shape.meet' op failed to infer returned types}}
%0 = shape.meet %e, %e3 : tensor<2xindex>, tensor<3xindex> -> tensor<?xindex>

// -----

%e = "demo.values"() : () -> tensor<2xindex>
// expected-error @below {{'shape.meet' op inferred type(s) 'tensor<2xindex>' are incompatible with return type(s) of operation 'tensor<3xindex>'}}
// expected-error @below {{'shape.meet' op failed to infer returned types}}
%0 = shape.meet %e, %e : tensor<2xindex>, tensor<2xindex> -> tensor<3xindex>

// -----

%s = "demo.values"() : () -> !shape.shape
// expected-error @below {{'shape.cstr_broadcastable' op required at least 2 input shapes}}
%0 = shape.cstr_broadcastable %s : !shape.shape

// -----

// expected-error @below {{'shape.assuming_all' op no operands specified}}
%0 = "shape.assuming_all"() : () -> !shape.witness

// -----

%ok = "demo.values"() : () -> !shape.witness
// expected-error @below {{'shape.assuming' op along control flow edge from Operation shape.assuming_yield to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
// expected-note @below {{region branch point}}
%0 = shape.assuming %ok -> f32 {}

// -----

%n, %ok = "demo.values"() : () -> (index, !shape.witness)
// expected-error @below {{'shape.assuming' op along control flow edge from Operation shape.assuming_yield to parent: successor operand type #0 'index' should match successor input type #0 'f32'}}
%0 = shape.assuming %ok -> f32 {
  // expected-note @below {{region branch point}}
  shape.assuming_yield %n : index
}
