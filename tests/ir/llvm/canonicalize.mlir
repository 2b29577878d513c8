// DIALECTS: llvm
// FLAGS: --canonicalize

// An extraction looks through insertions, as far as one that it overlaps.
// PRINTS: llvm.extractvalue %arg0[2]
// PRINTS: llvm.insertvalue %arg1, %arg0[0, 1]
// PRINTS: llvm.call @use(%arg1,
!t = !llvm.struct<(array<2 x i8>, i8, i8)>
llvm.func @use(i8, i8, !llvm.array<2 x i8>)
llvm.func @f(%s: !t, %a: i8) {
  %untouched = llvm.insertvalue %a, %s[1] : !t
  %old = llvm.extractvalue %untouched[2] : !t
  %0 = llvm.insertvalue %a, %s[0, 1] : !t
  %row = llvm.extractvalue %0[0] : !t
  %same = llvm.extractvalue %row[1] : !llvm.array<2 x i8>
  llvm.call @use(%same, %old, %row) : (i8, i8, !llvm.array<2 x i8>) -> ()
  llvm.return
}

// -----

// PRINTS: llvm.mlir.constant(56 : i64) : i64
llvm.func @f() -> i64 {
  %table = llvm.mlir.constant(dense<[1, 3]> : tensor<2xi8>) : !llvm.array<2 x i8>
  %three = llvm.extractvalue %table[1] : !llvm.array<2 x i8>
  %four = llvm.mlir.constant(4 : i8) : i8
  %seven = llvm.or %three, %four : i8
  %shifted = llvm.shl %seven, %three : i8
  %wide = llvm.zext %shifted : i8 to i64
  llvm.return %wide : i64
}

// -----

// PRINTS: llvm.getelementptr %arg0[2] : (!llvm.ptr) -> !llvm.ptr, i32
llvm.func @f(%p: !llvm.ptr) -> !llvm.ptr {
  %two = llvm.mlir.constant(2 : i64) : i64
  %far = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %near = llvm.addrspacecast %far : !llvm.ptr<1> to !llvm.ptr
  %same = llvm.getelementptr %near[0] : (!llvm.ptr) -> !llvm.ptr, i8
  %next = llvm.getelementptr %same[%two] : (!llvm.ptr, i64) -> !llvm.ptr, i32
  llvm.return %next : !llvm.ptr
}

// -----

// NOT-MLIR: it takes the attribute's bits for the value's, and a slot in any address space for not null.
// PRINTS: llvm.mlir.constant(1 : i64) : i64
// PRINTS: llvm.icmp "eq"
llvm.func @use(i64, i1)
llvm.func @f() {
  %one = llvm.mlir.constant(257 : index) : i8
  %wide = llvm.zext %one : i8 to i64
  %slot = llvm.alloca %wide x i8 : (i64) -> !llvm.ptr<5>
  %null = llvm.mlir.zero : !llvm.ptr<5>
  %is_null = llvm.icmp "eq" %slot, %null : !llvm.ptr<5>
  llvm.call @use(%wide, %is_null) : (i64, i1) -> ()
  llvm.return
}
