// FLAGS: --inline=default-pipeline= --sccp
// DIALECTS: cf func llvm memref

// Each copy would hold its own.
func.func private @buffer() {
  %0 = memref.alloca() : memref<1025xi32>
  return
}
llvm.func @array() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %0 = llvm.alloca %one x !llvm.array<4097 x i8> : (i32) -> !llvm.ptr
  llvm.return
}
func.func @both() {
  call @buffer() : () -> ()
  llvm.call @array() : () -> ()
  return
}

// -----

// Each frame would hold one.
func.func private @leaf() {
  %0 = memref.alloca() : memref<i8>
  return
}
func.func @deep() {
  call @leaf() : () -> ()
  call @deep() : () -> ()
  return
}

// -----

// C may call it too, with another argument.
func.func private @shared(%x: i32) -> i32 attributes {llvm.emit_c_interface, no_inline} {
  return %x : i32
}
func.func private @unused() attributes {llvm.emit_c_interface} { return }
func.func @user() -> i32 {
  %two = arith.constant 2 : i32
  %0 = call @shared(%two) : (i32) -> i32
  return %0 : i32
}

// -----

// A slot of an unknown size may be large, a traced function counts its calls, and an intrinsic may ask for its frame.
func.func private @sized(%n: index) {
  %0 = memref.alloca(%n) : memref<?xi8>
  return
}
llvm.func @counted(%n: i32) {
  %0 = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.return
}
llvm.func @traced() attributes {instrument_function_entry = "enter"} { llvm.return }
llvm.func @llvm.localescape(...)
llvm.func @framed() {
  llvm.call @llvm.localescape() vararg(!llvm.func<void (...)>) : () -> ()
  llvm.return
}
llvm.func @caller(%n: i32) attributes {instrument_function_entry = "enter"} {
  llvm.call @counted(%n) : (i32) -> ()
  llvm.call @traced() : () -> ()
  llvm.call @framed() : () -> ()
  llvm.return
}
func.func @other(%n: index) {
  call @sized(%n) : (index) -> ()
  return
}

// -----

// Only its return frees what the loop has piled up.
func.func private @piles_up() {
  cf.br ^again
^again:
  %slot = memref.alloca() : memref<i1>
  %more = memref.load %slot[] : memref<i1>
  cf.cond_br %more, ^again, ^end
^end:
  return
}
func.func @twice() {
  call @piles_up() : () -> ()
  call @piles_up() : () -> ()
  return
}
