// FLAGS: --inline=default-pipeline= --mem2reg --sccp
// DIALECTS: llvm

// A store of a part reads what came before it, from whichever block. That may be poison.
llvm.func @part(%c: i1, %a: i16, %b: i16, %low: i8) -> i16 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x i16 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %p : !llvm.ptr
  llvm.store %a, %p : i16, !llvm.ptr
  llvm.cond_br %c, ^other, ^join
^other:
  llvm.store %b, %p : i16, !llvm.ptr
  llvm.br ^join
^join:
  llvm.store %low, %p : i8, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i16
  llvm.return %r : i16
}
// BECOMES
llvm.func @part(%c: i1, %a: i16, %b: i16, %low: i8) -> i16 {
  %mask = llvm.mlir.constant(-256 : i16) : i16
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.cond_br %c, ^other, ^join(%a : i16)
^other:
  llvm.br ^join(%b : i16)
^join(%old: i16):
  %frozen = llvm.freeze %old : i16
  %part = llvm.freeze %low : i8
  %new = llvm.zext %part : i8 to i16
  %high = llvm.and %frozen, %mask : i16
  %r = llvm.or %high, %new : i16
  llvm.return %r : i16
}

// -----

// A linker may replace a weak function, and a `byval` parameter is a copy.
llvm.func weak @weak() -> i8 {
  %zero = llvm.mlir.constant(0 : i8) : i8
  llvm.return %zero : i8
}
llvm.func @copy(%p: !llvm.ptr {llvm.byval = i8}, %a: i8) {
  llvm.store %a, %p : i8, !llvm.ptr
  llvm.return
}
llvm.func @main(%p: !llvm.ptr) {
  %a = llvm.call @weak() : () -> i8
  llvm.call @copy(%p, %a) : (!llvm.ptr, i8) -> ()
  llvm.return
}

// -----

llvm.func @square(%a: i8) -> i8 {
  %b = llvm.mul %a, %a : i8
  llvm.return %b : i8
}
llvm.func @main(%a: i8) -> i8 {
  %b = llvm.call @square(%a) : (i8) -> i8
  llvm.return %b : i8
}
// BECOMES
llvm.func @square(%a: i8) -> i8 {
  %b = llvm.mul %a, %a : i8
  llvm.return %b : i8
}
llvm.func @main(%a: i8) -> i8 {
  %b = llvm.mul %a, %a : i8
  llvm.return %b : i8
}

// -----

// The table would still lead into the callee.
llvm.func @jump(%to: !llvm.ptr) {
  llvm.indirectbr %to : !llvm.ptr, [^label]
^label:
  llvm.blocktag <id = 1>
  llvm.return
}
// In the caller there would be no NaN to find.
llvm.func @is_nan(%x: f32) -> i1 {
  %nan = llvm.fcmp "uno" %x, %x : f32
  llvm.return %nan : i1
}
llvm.func @plain(%to: !llvm.ptr) {
  llvm.call @jump(%to) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @hasty(%x: f32) -> i1 attributes {no_nans_fp_math = true} {
  %nan = llvm.call @is_nan(%x) : (f32) -> i1
  llvm.return %nan : i1
}

// -----

// A forced tail call must have its result returned.
llvm.func @zero() -> i8 {
  %zero = llvm.mlir.constant(0 : i8) : i8
  llvm.return %zero : i8
}
llvm.func @forwards() -> i8 {
  %r = llvm.call musttail @zero() : () -> i8
  llvm.return %r : i8
}

// -----

// None of these means the same in its caller.
llvm.func @personality(...) -> i32
llvm.func @setjmp() attributes {passthrough = ["returns_twice"]}
llvm.func @barrier() attributes {passthrough = ["noduplicate"]}
llvm.func @takes(vector<8xi32>)
llvm.func @jumps() attributes {personality = @personality} {
  llvm.invoke @setjmp() to ^done unwind ^pad : () -> ()
^done:
  llvm.return
^pad:
  %e = llvm.landingpad cleanup : i32
  llvm.return
}
llvm.func @waits() {
  llvm.call @barrier() : () -> ()
  llvm.return
}
llvm.func @passes(%v: vector<8xi32>) {
  llvm.call @takes(%v) : (vector<8xi32>) -> ()
  llvm.return
}
llvm.func @copies(%p: !llvm.ptr) {
  llvm.return
}
llvm.func @caller(%v: vector<8xi32>, %p: !llvm.ptr)
    attributes {personality = @personality, target_features = #llvm.target_features<["+avx"]>} {
  llvm.call @jumps() : () -> ()
  llvm.call @waits() : () -> ()
  llvm.call @passes(%v) : (vector<8xi32>) -> ()
  llvm.call @copies(%p) : (!llvm.ptr {llvm.byval = i32}) -> ()
  llvm.return
}
llvm.func @streams(%p: !llvm.ptr) attributes {arm_locally_streaming} {
  llvm.call @copies(%p) : (!llvm.ptr) -> ()
  llvm.return
}
llvm.func @inner() attributes {passthrough = ["presplitcoroutine"]} {
  llvm.return
}
llvm.func @outer() attributes {passthrough = ["presplitcoroutine"]} {
  llvm.call @inner() : () -> ()
  llvm.return
}

// -----

// The landing pads of a function have one type.
llvm.func @personality(...) -> i32
llvm.func @throws()
llvm.func @narrow() attributes {personality = @personality} {
  llvm.invoke @throws() to ^done unwind ^pad : () -> ()
^done:
  llvm.return
^pad:
  %e = llvm.landingpad cleanup : i32
  llvm.return
}
llvm.func @wide() attributes {personality = @personality} {
  llvm.call @narrow() : () -> ()
  llvm.invoke @throws() to ^done unwind ^pad : () -> ()
^done:
  llvm.return
^pad:
  %e = llvm.landingpad cleanup : i64
  llvm.return
}

// -----

// The callee may run on another thread than the one that took the address.
llvm.mlir.global internal thread_local @own(0 : i32) : i32
llvm.func @clear(%p: !llvm.ptr, %x: i32) attributes {no_inline, sym_visibility = "private"} {
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.return
}
llvm.func @start(%x: i32) {
  %p = llvm.mlir.addressof @own : !llvm.ptr
  llvm.call @clear(%p, %x) : (!llvm.ptr, i32) -> ()
  llvm.return
}
