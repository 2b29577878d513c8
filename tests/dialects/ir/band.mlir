func.func @f(%arg0: i3, %arg1: !toy.keys<60 to 84>) {
  band.tune <3, 4> #band.style<<6, 8>, <21 to 108>> on %arg1 : <60 to 84>
  toy.bar <3, 4> {
    band.sing quarter A4 by %arg0 : i3
    band.sing quarter B4 by %arg1 : !toy.keys<60 to 84>
    toy.play quarter C5 on %arg1 : <60 to 84>
  }
  return
}

// -----

func.func @f(%a: i3) {
  // expected-error @below {{'band.sing' op takes time, so it must be in a bar}}
  band.sing quarter A4 by %a : i3
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{operand #0 must be Voices instance, but got 'f32'}}
  "band.sing"(%a) <{length = 2 : i32, pitch = 69 : ui8}> : (f32) -> ()
  return
}

// -----

func.func @f(%a: !toy.keys<60 to 84>) {
  // expected-error @below {{Invalid attribute `style` in property conversion: 1 : i64}}
  "band.tune"(%a) <{meter = #toy.meter<3, 4>, style = 1}> : (!toy.keys<60 to 84>) -> ()
  return
}

// -----

%piano = toy.piano : !toy.keys<60 to 84>
toy.bar <1, 1> {
  // expected-error @below {{'toy.play' op is too loud}}
  toy.play whole C6 on %piano : <60 to 84>
}
