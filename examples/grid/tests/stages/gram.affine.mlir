module {
  func.func @main() -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0 = memref.get_global @literal : memref<3x2xf64>
    %alloc = memref.alloc() : memref<2x3xf64>
    affine.parallel (%arg0, %arg1) = (0, 0) to (2, 3) {
      %1 = affine.load %0[%arg1, %arg0] : memref<3x2xf64>
      affine.store %1, %alloc[%arg0, %arg1] : memref<2x3xf64>
    }
    %alloc_0 = memref.alloc() : memref<3x3xf64>
    affine.parallel (%arg0, %arg1) = (0, 0) to (3, 3) {
      %cst = arith.constant 0.000000e+00 : f64
      %1 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %cst) -> (f64) {
        %2 = affine.load %0[%arg0, %arg2] : memref<3x2xf64>
        %3 = affine.load %alloc[%arg2, %arg1] : memref<2x3xf64>
        %4 = arith.mulf %2, %3 : f64
        %5 = arith.addf %arg3, %4 : f64
        affine.yield %5 : f64
      }
      affine.store %1, %alloc_0[%arg0, %arg1] : memref<3x3xf64>
    }
    memref.dealloc %alloc : memref<2x3xf64>
    %cast = memref.cast %alloc_0 : memref<3x3xf64> to memref<?x?xf64>
    call @print(%cast) : (memref<?x?xf64>) -> ()
    memref.dealloc %alloc_0 : memref<3x3xf64>
    return %c0_i32 : i32
  }
  llvm.func @printf(!llvm.ptr, ...) -> i32
  llvm.mlir.global private constant @format("%.15g%c\00") {addr_space = 0 : i32}
  func.func private @print(%arg0: memref<?x?xf64>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c32_i32 = arith.constant 32 : i32
    %c10_i32 = arith.constant 10 : i32
    %0 = llvm.mlir.addressof @format : !llvm.ptr
    %dim = memref.dim %arg0, %c0 : memref<?x?xf64>
    %dim_0 = memref.dim %arg0, %c1 : memref<?x?xf64>
    %1 = arith.subi %dim_0, %c1 : index
    affine.for %arg1 = 0 to %dim {
      affine.for %arg2 = 0 to %dim_0 {
        %2 = affine.load %arg0[%arg1, %arg2] : memref<?x?xf64>
        %3 = arith.cmpi eq, %arg2, %1 : index
        %4 = arith.select %3, %c10_i32, %c32_i32 : i32
        %5 = llvm.call @printf(%0, %2, %4) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64, i32) -> i32
      }
    }
    return
  }
  llvm.func @malloc(i64) -> !llvm.ptr
  llvm.func @free(!llvm.ptr)
  llvm.func private @_mlir_memref_to_llvm_alloc(%arg0: i64) -> !llvm.ptr {
    %0 = llvm.call @malloc(%arg0) : (i64) -> !llvm.ptr
    %1 = llvm.mlir.zero : !llvm.ptr
    %2 = llvm.icmp "ne" %0, %1 : !llvm.ptr
    cf.assert %2, "out of memory"
    llvm.return %0 : !llvm.ptr
  }
  llvm.func private @_mlir_memref_to_llvm_free(%arg0: !llvm.ptr) {
    llvm.call @free(%arg0) : (!llvm.ptr) -> ()
    llvm.return
  }
  memref.global "private" constant @literal : memref<3x2xf64> = dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00]]>
}

