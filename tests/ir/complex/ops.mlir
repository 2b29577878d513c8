// DIALECTS: complex func

// PRINTS: #complex.number<:f32 1.500000e+00, -0.000000e+00> : complex<f32>
func.func @f(%x: f32, %n: i32) attributes {demo.pole = #complex.number<:f32 1.5, -0.0>} {
  // PRINTS: %cst = complex.constant [0.000000e+00 : f32, 1.000000e+00 : f32] : complex<f32>
  %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  %z = complex.create %x, %x : complex<f32>
  %a = complex.div %z, %i fastmath<arcp> : complex<f32>
  %b = complex.powi %a, %n : complex<f32>, i32
  %c = complex.angle %b : complex<f32>
  %d = complex.neq %z, %i : complex<f32>
  %e = complex.bitcast %z : complex<f32> to i64
  return
}
