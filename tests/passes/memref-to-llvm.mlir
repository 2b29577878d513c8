// FLAGS: --finalize-memref-to-llvm
// DIALECTS: func llvm memref

// The stride is negative, so the address is not `nuw`.
func.func @backwards(%m: memref<4xf32, strided<[-1], offset: 3>>, %i: index) -> f32 {
  %x = memref.load %m[%i] : memref<4xf32, strided<[-1], offset: 3>>
  return %x : f32
}
// BECOMES
func.func @backwards(%arg0: memref<4xf32, strided<[-1], offset: 3>>, %arg1: index) -> f32 {
  %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
  %1 = builtin.unrealized_conversion_cast %arg0 : memref<4xf32, strided<[-1], offset: 3>> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
  %2 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
  %3 = llvm.mlir.constant(-1 : i64) : i64
  %4 = llvm.mul %0, %3 : i64
  %5 = llvm.mlir.constant(3 : i64) : i64
  %6 = llvm.add %5, %4 : i64
  %7 = llvm.getelementptr inbounds %2[%6] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %8 = llvm.load %7 : !llvm.ptr -> f32
  return %8 : f32
}

// -----

// `malloc` does not align to all that a vector needs.
func.func @vectors() {
  %m = memref.alloc() : memref<vector<8xf32>>
  memref.dealloc %m : memref<vector<8xf32>>
  return
}
// BECOMES
llvm.func @free(!llvm.ptr)
llvm.func @malloc(i64) -> !llvm.ptr
func.func @vectors() {
  %0 = llvm.mlir.constant(1 : i64) : i64
  %1 = llvm.mlir.zero : !llvm.ptr
  %2 = llvm.getelementptr %1[%0] : (!llvm.ptr, i64) -> !llvm.ptr, vector<8xf32>
  %3 = llvm.ptrtoint %2 : !llvm.ptr to i64
  %4 = llvm.mlir.constant(32 : i64) : i64
  %5 = llvm.add %3, %4 : i64
  %6 = llvm.call @malloc(%5) : (i64) -> !llvm.ptr
  %7 = llvm.ptrtoint %6 : !llvm.ptr to i64
  %8 = llvm.mlir.constant(0 : i64) : i64
  %9 = llvm.mlir.constant(31 : i64) : i64
  %10 = llvm.sub %8, %7 : i64
  %11 = llvm.and %10, %9 : i64
  %12 = llvm.getelementptr %6[%11] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %13 = llvm.mlir.constant(0 : i64) : i64
  %14 = llvm.mlir.poison : !llvm.struct<(ptr, ptr, i64)>
  %15 = llvm.insertvalue %6, %14[0] : !llvm.struct<(ptr, ptr, i64)> 
  %16 = llvm.insertvalue %12, %15[1] : !llvm.struct<(ptr, ptr, i64)> 
  %17 = llvm.insertvalue %13, %16[2] : !llvm.struct<(ptr, ptr, i64)> 
  %18 = llvm.extractvalue %17[0] : !llvm.struct<(ptr, ptr, i64)> 
  %19 = llvm.extractvalue %17[1] : !llvm.struct<(ptr, ptr, i64)> 
  llvm.call @free(%18) : (!llvm.ptr) -> ()
  return
}

// -----

// LLVM has no atomic product, and exchanges only integers.
func.func @product(%m: memref<f32>, %x: f32) -> f32 {
  %old = memref.atomic_rmw mulf %x, %m[] : (f32, memref<f32>) -> f32
  return %old : f32
}
// BECOMES
func.func @product(%arg0: memref<f32>, %arg1: f32) -> f32 {
  %0 = builtin.unrealized_conversion_cast %arg0 : memref<f32> to !llvm.struct<(ptr, ptr, i64)>
  %1 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64)> 
  %2 = llvm.load %1 atomic monotonic {alignment = 4 : i64} : !llvm.ptr -> i32
  llvm.br ^bb1(%2 : i32)
^bb1(%3: i32):  // 2 preds: ^bb0, ^bb1
  %4 = llvm.bitcast %3 : i32 to f32
  %5 = llvm.fmul %4, %arg1 : f32
  %6 = llvm.bitcast %5 : f32 to i32
  %7 = llvm.cmpxchg %1, %3, %6 acq_rel monotonic : !llvm.ptr, i32
  %8 = llvm.extractvalue %7[0] : !llvm.struct<(i32, i1)> 
  %9 = llvm.extractvalue %7[1] : !llvm.struct<(i32, i1)> 
  llvm.cond_br %9, ^bb2, ^bb1(%8 : i32)
^bb2:  // pred: ^bb1
  return %4 : f32
}

// -----

func.func @scope(%i: index) -> index {
  %r = memref.alloca_scope -> index {
    memref.alloca_scope.return %i : index
  }
  return %r : index
}
// BECOMES
func.func @scope(%arg0: index) -> index {
  %0 = llvm.intr.stacksave : !llvm.ptr
  llvm.intr.stackrestore %0 : !llvm.ptr
  return %arg0 : index
}

// -----

memref.global "private" constant @table : memref<2xindex> = dense<[1, 2]> {alignment = 64}
memref.global "private" @elsewhere : memref<2xi8>
memref.global @scalar : memref<f32> = dense<1.5>
// BECOMES
llvm.mlir.global private constant @table(dense<[1, 2]> : tensor<2xi64>) {addr_space = 0 : i32, alignment = 64 : i64} : !llvm.array<2 x i64>
llvm.mlir.global external @elsewhere() {addr_space = 0 : i32} : !llvm.array<2 x i8>
llvm.mlir.global external @scalar(1.500000e+00 : f32) {addr_space = 0 : i32} : f32

// -----

// It is left for `--expand-strided-metadata`.
func.func @view(%m: memref<4xf32>) -> memref<2xf32, strided<[1]>> {
  %half = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1]>>
  return %half : memref<2xf32, strided<[1]>>
}
