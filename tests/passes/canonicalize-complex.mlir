// FLAGS: --canonicalize
// DIALECTS: complex func

// Times one, `inf + 0i` is `inf + NaN i`. Plus zero, -0.0 is 0.0. The logarithm loses whole turns.
func.func @exact(%z: complex<f32>) -> (complex<f32>, complex<f32>, complex<f32>) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %a = complex.mul %z, %one : complex<f32>
  %b = complex.add %z, %zero : complex<f32>
  %turned = complex.exp %z fastmath<fast> : complex<f32>
  %c = complex.log %turned fastmath<fast> : complex<f32>
  return %a, %b, %c : complex<f32>, complex<f32>, complex<f32>
}

// -----

func.func @fast(%z: complex<f32>, %w: complex<f32>) -> complex<f32> {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %a = complex.mul %z, %one fastmath<nnan,ninf,nsz> : complex<f32>
  %b = complex.div %a, %one fastmath<nnan,ninf,nsz> : complex<f32>
  %c = complex.add %b, %zero fastmath<nsz> : complex<f32>
  %d = complex.sub %c, %w fastmath<fast> : complex<f32>
  %e = complex.add %d, %w fastmath<fast> : complex<f32>
  return %e : complex<f32>
}
// BECOMES
func.func @fast(%arg0: complex<f32>, %arg1: complex<f32>) -> complex<f32> {
  return %arg0 : complex<f32>
}

// -----

func.func @bits(%x: f64, %z: complex<f32>) -> (i64, f64, complex<i32>) {
  %a = complex.bitcast %x : f64 to complex<f32>
  %b = complex.bitcast %a : complex<f32> to i64
  %c = complex.bitcast %z : complex<f32> to i64
  %d = arith.bitcast %c : i64 to f64
  %e = complex.bitcast %c : i64 to complex<i32>
  return %b, %d, %e : i64, f64, complex<i32>
}
// BECOMES
func.func @bits(%arg0: f64, %arg1: complex<f32>) -> (i64, f64, complex<i32>) {
  %0 = arith.bitcast %arg0 : f64 to i64
  %1 = complex.bitcast %arg1 : complex<f32> to i64
  %2 = complex.bitcast %arg1 : complex<f32> to f64
  %3 = complex.bitcast %1 : i64 to complex<i32>
  return %0, %2, %3 : i64, f64, complex<i32>
}
