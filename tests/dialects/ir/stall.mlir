func.func @f(%arg0: !shop.crate<2xi8>) {
  %0 = "stall.show"(%arg0) : (!shop.crate<2xi8>) -> !stall.stack<!shop.crate<2xi8>>
  return
}

// -----

func.func @f(%arg0: i8) {
  // expected-error @below {{operand #0 must be}}
  %0 = "stall.show"(%arg0) : (i8) -> !stall.stack<!shop.crate<2xi8>>
  return
}
