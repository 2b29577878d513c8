// DIALECTS: shape

// expected-error @below {{'shape.yield' op expects parent op to be one of 'shape.reduce, shape.function_library'}}
shape.yield

// -----

%f, %e = "demo.values"() : () -> (f32, tensor<2xindex>)
%0 = shape.reduce(%e, %f) : tensor<2xindex> -> f32 {
^bb0(%position: index, %extent: index, %a: f32):
  // expected-error @below {{'shape.yield' op number of operands does not match number of results of its parent}}
  shape.yield
}

// -----

%f, %e = "demo.values"() : () -> (f32, tensor<2xindex>)
%0 = shape.reduce(%e, %f) : tensor<2xindex> -> f32 {
^bb0(%position: index, %extent: index, %a: f32):
  // expected-error @below {{'shape.yield' op types mismatch between yield op and its parent}}
  shape.yield %extent : index
}

// -----

%f, %e = "demo.values"() : () -> (f32, tensor<2xindex>)
%0 = shape.reduce(%e, %f) : tensor<2xindex> -> f32 {
^bb0(%position: index, %extent: index, %a: f32):
  // expected-error @below {{'shape.yield' op must be the last operation in the parent block}}
  shape.yield %a : f32
  shape.yield %a : f32
}

// -----

%f, %e = "demo.values"() : () -> (f32, tensor<2xindex>)
// expected-error @below {{'shape.reduce' op expects regions to end with 'shape.yield', found 'demo.end'}}
// expected-note @below {{in custom textual format, the absence of terminator implies 'shape.yield'}}
%0 = shape.reduce(%e, %f) : tensor<2xindex> -> f32 {
^bb0(%position: index, %extent: index, %a: f32):
  "demo.end"() : () -> ()
}

// -----

%f, %e = "demo.values"() : () -> (f32, tensor<2xindex>)
// expected-error @below {{'shape.reduce' op ReduceOp body is expected to have 3 arguments}}
%0 = shape.reduce(%e, %f) : tensor<2xindex> -> f32 {
^bb0(%position: index, %extent: index):
  shape.yield %f : f32
}

// -----

%f, %e = "demo.values"() : () -> (f32, tensor<2xindex>)
// expected-error @below {{'shape.reduce' op argument 0 of ReduceOp body is expected to be of IndexType}}
%0 = shape.reduce(%e, %f) : tensor<2xindex> -> f32 {
^bb0(%position: i64, %extent: index, %a: f32):
  shape.yield %a : f32
}

// -----

%f, %e = "demo.values"() : () -> (f32, tensor<2xindex>)
// expected-error @below {{'shape.reduce' op argument 1 of ReduceOp body is expected to be of IndexType if the ReduceOp operates on an extent tensor}}
%0 = shape.reduce(%e, %f) : tensor<2xindex> -> f32 {
^bb0(%position: index, %extent: !shape.size, %a: f32):
  shape.yield %a : f32
}

// -----

%f, %s = "demo.values"() : () -> (f32, !shape.shape)
// expected-error @below {{'shape.reduce' op argument 1 of ReduceOp body is expected to be of SizeType if the ReduceOp operates on a ShapeType}}
%0 = shape.reduce(%s, %f) : !shape.shape -> f32 {
^bb0(%position: index, %extent: index, %a: f32):
  shape.yield %a : f32
}

// -----

%f, %e = "demo.values"() : () -> (f32, tensor<2xindex>)
// expected-error @below {{'shape.reduce' op type mismatch between argument 2 of ReduceOp body and initial value 0}}
%0 = shape.reduce(%e, %f) : tensor<2xindex> -> f32 {
^bb0(%position: index, %extent: index, %a: f64):
  shape.yield %f : f32
}

// -----

%f, %e = "demo.values"() : () -> (f32, tensor<2xindex>)
// expected-error @below {{custom op 'shape.reduce' number of operands and types do not match: got 1 operands and 0 types}}
shape.reduce(%e, %f) : tensor<2xindex> {}
