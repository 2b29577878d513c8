// FLAGS: --mem2reg
// DIALECTS: llvm

// A debugger still finds the variable.
#file = #llvm.di_file<"a.c" in "">
#x = #llvm.di_local_variable<scope = #file, name = "x">
llvm.func @either(%c: i1, %a: i32, %b: i32) -> i32 {
  %one = llvm.mlir.constant(1) : i64
  %slot = llvm.alloca %one x i32 : (i64) -> !llvm.ptr
  llvm.intr.dbg.declare #x = %slot : !llvm.ptr
  llvm.store %a, %slot : i32, !llvm.ptr
  llvm.cond_br %c, ^other, ^end
^other:
  llvm.store %b, %slot : i32, !llvm.ptr
  llvm.br ^end
^end:
  %r = llvm.load %slot : !llvm.ptr -> i32
  llvm.return %r : i32
}
// BECOMES
#file = #llvm.di_file<"a.c" in "">
#x = #llvm.di_local_variable<scope = #file, name = "x">
llvm.func @either(%c: i1, %a: i32, %b: i32) -> i32 {
  %one = llvm.mlir.constant(1) : i64
  llvm.intr.dbg.value #x = %a : i32
  llvm.cond_br %c, ^other, ^end(%a : i32)
^other:
  llvm.intr.dbg.value #x = %b : i32
  llvm.br ^end(%b : i32)
^end(%r: i32):
  llvm.intr.dbg.value #x = %r : i32
  llvm.return %r : i32
}

// -----

// LLVM's own notation says that the first byte is the highest, and that a pointer fills the slot.
module attributes {llvm.data_layout = "E-p:32:32"} {
  llvm.func @first_byte(%p: !llvm.ptr) -> i8 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %slot = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
    llvm.store %p, %slot : !llvm.ptr, !llvm.ptr
    %byte = llvm.load %slot : !llvm.ptr -> i8
    llvm.return %byte : i8
  }
}
// BECOMES
module attributes {llvm.data_layout = "E-p:32:32"} {
  llvm.func @first_byte(%p: !llvm.ptr) -> i8 {
    %one = llvm.mlir.constant(1 : i32) : i32
    %bits = llvm.ptrtoint %p : !llvm.ptr to i32
    %shift = llvm.mlir.constant(24 : i32) : i32
    %high = llvm.lshr %bits, %shift : i32
    %byte = llvm.trunc %high : i32 to i8
    llvm.return %byte : i8
  }
}
