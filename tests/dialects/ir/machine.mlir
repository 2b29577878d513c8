func.func @f(%arg0: !llvm.array<2 x i8>, %arg1: !llvm.ptr<3>, %arg2: vector<2x!llvm.ptr>) {
  "machine.store"(%arg0, %arg1) : (!llvm.array<2 x i8>, !llvm.ptr<3>) -> ()
  machine.join %arg1
  "machine.shuffle"(%arg2) : (vector<2x!llvm.ptr>) -> ()
  return
}

// -----

func.func @f(%value: index, %address: !llvm.ptr<3>) {
  // expected-error @below {{operand #0 must be LLVM type}}
  "machine.store"(%value, %address) : (index, !llvm.ptr<3>) -> ()
  return
}

// -----

func.func @f(%value: i8, %address: !llvm.ptr) {
  // expected-error @below {{operand #1 must be pointer to shared memory}}
  "machine.store"(%value, %address) : (i8, !llvm.ptr) -> ()
  return
}

// -----

func.func @f(%value: vector<2x2xi8>) {
  // expected-error @below {{operand #0 must be LLVM vector}}
  "machine.shuffle"(%value) : (vector<2x2xi8>) -> ()
  return
}

// -----

func.func @f(%arg0: !machine.scalar, %arg1: !machine.flags, %arg2: complex<f32>) {
  "machine.spill"(%arg0, %arg1) {tile_id = 1 : i32} : (!machine.scalar, !machine.flags) -> ()
  "machine.conjugate"(%arg2) : (complex<f32>) -> ()
  return
}

// -----

func.func @f(%label: !machine.label) {
  // expected-error @below {{operand #0 must be variadic of a register}}
  "machine.spill"(%label) : (!machine.label) -> ()
  return
}

// -----

// expected-error @below {{tile ID should be a 32-bit signless integer}}
"machine.spill"() {tile_id = 1 : i64} : () -> ()

// -----

func.func @f(%value: complex<i8>) {
  // expected-error @below {{operand #0 must be a complex of floats}}
  "machine.conjugate"(%value) : (complex<i8>) -> ()
  return
}

// -----

func.func @f(%good: vector<2xi8>, %bad: vector<2xindex>) {
  "machine.pass"(%good) : (vector<2xi8>) -> ()
  // expected-error @below {{operand #0 must be wholly an LLVM type}}
  "machine.pass"(%bad) : (vector<2xindex>) -> ()
  return
}
