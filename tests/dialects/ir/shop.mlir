// With no hook, what ODS says is kept, and the rest has the generic form or is carried as text.
shop.recipe @soup(%arg0: memref<4xi8>, %arg1: !shop.crate<2 by 3 x f32>) {
  %0 = shop.stock dense<1.000000e+00> : tensor<2xf64>
  %1 = shop.relabel %0 : tensor<2xf64> to tensor<?xf64>
  shop.daily {
    shop.sell 500 from %arg0 : memref<4xi8>
  }
  "shop.chill"(%0) <{degrees = 4 : i32}> : (tensor<2xf64>) -> ()
  %2 = "shop.pack"(%0) : (tensor<2xf64>) -> !shop.crate<f64>
  shop.cook @soup(%arg0, %arg1) : (memref<4xi8>, !shop.crate<2 by 3 x f32>) -> ()
  shop.next ^bb1(%1 : tensor<?xf64>)
^bb1(%3: tensor<?xf64>):  // pred: ^bb0
  shop.serve
}

// -----

func.func @f(%shelf: memref<4xi8>) {
  // expected-error @below {{attribute 'count' failed to satisfy constraint: 64-bit signless integer attribute whose value is positive}}
  shop.sell 0 from %shelf : memref<4xi8>
  return
}

// -----

// expected-error @below {{attribute 'value' failed to satisfy constraint: 64-bit float elements attribute}}
%0 = shop.stock dense<1> : tensor<2xi8>

// -----

func.func @f(%a: i8) {
  // expected-error @below {{result #0 must be}}
  %0 = "shop.pack"(%a) : (i8) -> i8
  return
}

// -----

func.func @f(%a: tensor<2xi8>) {
  // expected-error @below {{requires the same shape for all operands and results}}
  %0 = shop.relabel %a : tensor<2xi8> to tensor<3xi8>
  return
}

// -----

func.func @f() {
  // expected-error @below {{expects parent op to be one of 'shop.recipe, shop.daily'}}
  shop.serve
}
