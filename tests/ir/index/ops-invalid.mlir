// DIALECTS: func index

func.func @f(%x: i8) {
  // expected-error @below {{operand type 'i8' and result type 'i16' are cast incompatible}}
  %y = index.casts %x : i8 to i16
  return
}

// -----

func.func @f(%x: index) {
  // expected-error @below {{operand type 'index' and result type 'index' are cast incompatible}}
  %y = index.castu %x : index to index
  return
}
