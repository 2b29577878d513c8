// DIALECTS: complex func

// expected-error @below {{requires 'value' to be a complex constant, represented as array of two values}}
%z = complex.constant [1.0] : complex<f64>

// -----

// expected-error @below {{requires attribute's element types ('f64', 'i64') to match the element type of the op's return type ('f64')}}
%z = complex.constant [1.0, 2] : complex<f64>

// -----

func.func @f(%z: complex<f32>) {
  // expected-error @below {{casting bitwidths do not match}}
  %x = complex.bitcast %z : complex<f32> to i32
  return
}

// -----

func.func @f(%z: complex<f32>) {
  // expected-error @below {{result must be int/float/complex}}
  %x = complex.bitcast %z : complex<f32> to index
  return
}

// -----

func.func @f(%z: complex<f32>) {
  // expected-error @below {{failed to verify that complex element type matches result type}}
  %x = "complex.abs"(%z) : (complex<f32>) -> f64
  return
}
