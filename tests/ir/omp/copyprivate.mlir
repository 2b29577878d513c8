// DIALECTS: omp func

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
func.func private @copy(memref<i32>, memref<i32>)
omp.single copyprivate(%x -> @copy : memref<i32>, %y -> @copy : memref<i32>) {
  omp.terminator
}
// PRINTS: copyprivate(%0 -> @copy : memref<i32>, %1 -> @copy : memref<i32>)
