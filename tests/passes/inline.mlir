// FLAGS: --inline=default-pipeline=
// DIALECTS: affine

// A body of several blocks goes only where there may be several.
func.func private @pick(%c: i1, %a: i8, %b: i8) -> i8 {
  cf.cond_br %c, ^a, ^b
^a:
  return %a : i8
^b:
  return %b : i8
}
func.func private @twice(%a: i8) -> i8 {
  %b = arith.addi %a, %a : i8
  return %b : i8
}
func.func @main(%c: i1, %n: index, %a: i8) -> i8 {
  %b = call @twice(%a) : (i8) -> i8
  %r = call @pick(%c, %a, %b) : (i1, i8, i8) -> i8
  scf.if %c { %s = func.call @pick(%c, %r, %r) : (i1, i8, i8) -> i8 }
  scf.index_switch %n
  default { %s = func.call @pick(%c, %r, %r) : (i1, i8, i8) -> i8 }
  return %r : i8
}
// BECOMES
func.func private @pick(%c: i1, %a: i8, %b: i8) -> i8 {
  cf.cond_br %c, ^a, ^b
^a:
  return %a : i8
^b:
  return %b : i8
}
func.func @main(%c: i1, %n: index, %a: i8) -> i8 {
  %b = arith.addi %a, %a : i8
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^rest(%a : i8)
^b:
  cf.br ^rest(%b : i8)
^rest(%r: i8):
  scf.if %c { %s = func.call @pick(%c, %r, %r) : (i1, i8, i8) -> i8 }
  scf.index_switch %n
  default { %s = func.call @pick(%c, %r, %r) : (i1, i8, i8) -> i8 }
  return %r : i8
}

// -----

// Stack is not taken in a loop of either kind.
func.func @scratch() {
  %m = memref.alloca() : memref<64xi8>
  return
}
func.func @main(%c: i1, %n: index) {
  call @scratch() : () -> ()
  scf.for %i = %n to %n step %n { func.call @scratch() : () -> () }
  cf.br ^loop
^loop:
  call @scratch() : () -> ()
  cf.br ^loop
}
// BECOMES
func.func @scratch() {
  %m = memref.alloca() : memref<64xi8>
  return
}
func.func @main(%c: i1, %n: index) {
  %m = memref.alloca() : memref<64xi8>
  scf.for %i = %n to %n step %n { func.call @scratch() : () -> () }
  cf.br ^loop
^loop:
  call @scratch() : () -> ()
  cf.br ^loop
}

// -----

// Recursion of any length, an unknown op on either side, and `no_inline` each keep a call.
func.func private @a() { call @b() : () -> () return }
func.func private @b() { call @c() : () -> () return }
func.func private @c() { call @a() : () -> () return }
func.func private @unknown() { "x.op"() : () -> () return }
func.func private @empty() { return }
func.func private @shy() attributes {no_inline} { return }
func.func @main() {
  call @a() : () -> ()
  call @unknown() : () -> ()
  call @shy() : () -> ()
  call @empty() {no_inline} : () -> ()
  "x.region"() ({ func.call @empty() : () -> () }, {}) : () -> ()
  return
}

// -----

// A conversion cast can be inlined, and an affine access where its subscripts stay affine.
func.func @read(%m: memref<4xi8>, %i: index) -> i16 {
  %v = affine.load %m[symbol(%i)] : memref<4xi8>
  %w = builtin.unrealized_conversion_cast %v : i8 to i16
  return %w : i16
}
func.func @main(%m: memref<4xi8>, %n: index) {
  affine.for %i = 0 to 4 {
    %square = arith.muli %i, %i : index
    %a = func.call @read(%m, %square) : (memref<4xi8>, index) -> i16
    %b = func.call @read(%m, %n) : (memref<4xi8>, index) -> i16
  }
  return
}
// BECOMES
func.func @read(%m: memref<4xi8>, %i: index) -> i16 {
  %v = affine.load %m[symbol(%i)] : memref<4xi8>
  %w = builtin.unrealized_conversion_cast %v : i8 to i16
  return %w : i16
}
func.func @main(%m: memref<4xi8>, %n: index) {
  affine.for %i = 0 to 4 {
    %square = arith.muli %i, %i : index
    %a = func.call @read(%m, %square) : (memref<4xi8>, index) -> i16
    %v = affine.load %m[symbol(%n)] : memref<4xi8>
    %w = builtin.unrealized_conversion_cast %v : i8 to i16
  }
  return
}

// -----

// The descriptor of an unranked memref would take stack on each trip.
func.func private @rank(memref<*xi8>)
func.func private @step(%m: memref<4xi8>) {
  %any = memref.cast %m : memref<4xi8> to memref<*xi8>
  call @rank(%any) : (memref<*xi8>) -> ()
  return
}
func.func @forever(%m: memref<4xi8>) {
  cf.br ^again
^again:
  call @step(%m) : (memref<4xi8>) -> ()
  cf.br ^again
}
