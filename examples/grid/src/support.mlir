// What every program needs at run time.

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global private constant @format("%.15g%c\00")

func.func private @print(%grid: memref<?x?xf64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %space = arith.constant 32 : i32
  %newline = arith.constant 10 : i32
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %rows = memref.dim %grid, %c0 : memref<?x?xf64>
  %columns = memref.dim %grid, %c1 : memref<?x?xf64>
  %last = arith.subi %columns, %c1 : index
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to %columns {
      %cell = affine.load %grid[%i, %j] : memref<?x?xf64>
      %ends_row = arith.cmpi eq, %j, %last : index
      %after = arith.select %ends_row, %newline, %space : i32
      llvm.call @printf(%format, %cell, %after) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64, i32) -> i32
    }
  }
  return
}

// These stand in for `malloc` and `free`, so that a program that runs out of memory says so.

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)

llvm.func private @_mlir_memref_to_llvm_alloc(%bytes: i64) -> !llvm.ptr {
  %memory = llvm.call @malloc(%bytes) : (i64) -> !llvm.ptr
  %null = llvm.mlir.zero : !llvm.ptr
  %is_there = llvm.icmp "ne" %memory, %null : !llvm.ptr
  cf.assert %is_there, "out of memory"
  llvm.return %memory : !llvm.ptr
}

llvm.func private @_mlir_memref_to_llvm_free(%memory: !llvm.ptr) {
  llvm.call @free(%memory) : (!llvm.ptr) -> ()
  llvm.return
}
