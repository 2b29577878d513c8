// DIALECTS: omp func

%x = "demo.value"() : () -> memref<i32>
func.func private @copy(memref<i32>)
// expected-error @below {{'omp.single' op expected copy function @copy to have 2 operands}}
omp.single copyprivate(%x -> @copy : memref<i32>) {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
func.func private @copy(memref<i32>, memref<f32>)
// expected-error @below {{'omp.single' op expected copy function @copy arguments to have the same type}}
omp.single copyprivate(%x -> @copy : memref<i32>) {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
func.func private @copy(memref<f32>, memref<f32>)
// expected-error @below {{'omp.single' op expected copy function arguments' type ('memref<f32>') to be the same as copyprivate variable's type ('memref<i32>')}}
omp.single copyprivate(%x -> @copy : memref<i32>) {
  omp.terminator
}
