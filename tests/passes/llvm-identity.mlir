// FLAGS: --canonicalize=region-simplify=aggressive --cse --symbol-dce
// DIALECTS: llvm omp

// Each thread has its own copy.
llvm.mlir.global thread_local @own(0 : i8) : i8
llvm.func @use(!llvm.ptr)
llvm.func @threads() {
  %first = llvm.mlir.addressof @own : !llvm.ptr
  llvm.call @use(%first) : (!llvm.ptr) -> ()
  omp.parallel {
    %each = llvm.mlir.addressof @own : !llvm.ptr
    llvm.call @use(%each) : (!llvm.ptr) -> ()
    omp.terminator
  }
  llvm.return
}

// -----

// LLVM wants the `alloca` itself, and not a choice between two.
llvm.func @lifetimes(%c: i1, %n: i32) {
  %a = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  %b = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.cond_br %c, ^a, ^b
^a:
  llvm.intr.lifetime.start %a : !llvm.ptr
  llvm.return
^b:
  llvm.intr.lifetime.start %b : !llvm.ptr
  llvm.return
}

// -----

// The linker reads it.
llvm.mlir.global appending @llvm.used() {sym_visibility = "private"} : !llvm.array<0 x ptr>
