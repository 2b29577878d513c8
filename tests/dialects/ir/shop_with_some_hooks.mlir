// `is_fragile` and the syntax of `!shop.crate` are still skipped.
func.func @f(%arg0: f32, %arg1: !shop.crate<any text>) {
  shop.chill -18 C(%arg0, %arg1) : f32, !shop.crate<any text>
  return
}

// -----

func.func @f(%shelf: memref<4xi8>) {
  // expected-error @below {{'shop.sell' op sells too many}}
  shop.sell 500 from %shelf : memref<4xi8>
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @below {{operand #0 must be perishable goods, but got 'i8'}}
  shop.chill 4 C(%a) : i8
  return
}
