// FLAGS: --convert-arith-to-llvm --convert-func-to-llvm
// DIALECTS: affine func llvm omp

// A symbol of an affine op stays, with all that it is computed from below the top of the function.
llvm.func @symbols(%out: !llvm.ptr) {
  %m = "x.memory"() : () -> memref<8xi8>
  affine.for %i = 0 to 4 {
    %two = arith.constant 2 : index
    %four = arith.addi %two, %two : index
    %one = arith.constant 1 : i8
    affine.store %one, %m[%i + symbol(%four)] : memref<8xi8>
  }
  llvm.return
}
// BECOMES
llvm.func @symbols(%out: !llvm.ptr) {
  %m = "x.memory"() : () -> memref<8xi8>
  affine.for %i = 0 to 4 {
    %two = arith.constant 2 : index
    %four = arith.addi %two, %two : index
    %one = llvm.mlir.constant(1 : i8) : i8
    affine.store %one, %m[%i + symbol(%four)] : memref<8xi8>
  }
  llvm.return
}

// -----

// A copy function must have two parameters.
func.func private @copy(memref<i8>, memref<i8>)
%m = "x.memory"() : () -> memref<i8>
omp.single copyprivate(%m -> @copy : memref<i8>) { omp.terminator }
