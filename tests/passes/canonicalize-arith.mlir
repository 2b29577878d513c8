// FLAGS: --canonicalize
// DIALECTS: arith func

// Element by element, at any width.
func.func @elements() -> (vector<2xi128>, tensor<2xi1>, vector<2xf16>) {
  %wide = arith.constant dense<[18446744073709551615, -3]> : vector<2xi128>
  %two = arith.constant dense<2> : vector<2xi128>
  %product = arith.muli %wide, %two : vector<2xi128>
  %floats = arith.constant dense<[0x7FC00000, 1.0]> : tensor<2xf32>
  %unordered = arith.cmpf une, %floats, %floats : tensor<2xf32>
  %mask = arith.constant dense<[true, false]> : vector<2xi1>
  %a = arith.constant dense<1.0> : vector<2xf16>
  %b = arith.constant dense<[2.0, 3.0]> : vector<2xf16>
  %blend = arith.select %mask, %a, %b : vector<2xi1>, vector<2xf16>
  return %product, %unordered, %blend : vector<2xi128>, tensor<2xi1>, vector<2xf16>
}
// BECOMES
func.func @elements() -> (vector<2xi128>, tensor<2xi1>, vector<2xf16>) {
  %product = arith.constant dense<[36893488147419103230, -6]> : vector<2xi128>
  %unordered = arith.constant dense<[true, false]> : tensor<2xi1>
  %blend = arith.constant dense<[1.0, 3.0]> : vector<2xf16>
  return %product, %unordered, %blend : vector<2xi128>, tensor<2xi1>, vector<2xf16>
}

// -----

// No constant has a dynamic shape, and one element that cannot be divided keeps the op.
func.func @stay(%t: tensor<?xi8>) -> (tensor<?xi8>, vector<2xi8>) {
  %some = arith.constant dense<[1, 0]> : vector<2xi8>
  %zero = arith.subi %t, %t : tensor<?xi8>
  %quotient = arith.divui %some, %some : vector<2xi8>
  return %zero, %quotient : tensor<?xi8>, vector<2xi8>
}

// -----

// An index loses bits in a narrower type, and a float in a narrower one.
func.func @lossy(%i: index, %x: f64) -> (index, f64) {
  %short = arith.index_castui %i : index to i16
  %j = arith.index_castui %short : i16 to index
  %single = arith.truncf %x : f64 to f32
  %y = arith.extf %single : f32 to f64
  return %j, %y : index, f64
}

// -----

// Only the flag under which the merged constant does not wrap is kept.
func.func @merged(%x: vector<2xi8>) -> vector<2xi8> {
  %step = arith.constant dense<100> : vector<2xi8>
  %once = arith.addi %step, %x overflow<nsw, nuw> : vector<2xi8>
  %twice = arith.addi %once, %step overflow<nsw, nuw> : vector<2xi8>
  return %twice : vector<2xi8>
}
// BECOMES
func.func @merged(%x: vector<2xi8>) -> vector<2xi8> {
  %both = arith.constant dense<200> : vector<2xi8>
  %twice = arith.addi %x, %both overflow<nuw> : vector<2xi8>
  return %twice : vector<2xi8>
}
