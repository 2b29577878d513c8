// FLAGS: --inline
// DIALECTS: affine func

// What is a symbol in the callee is a dimension in the loop.
func.func private @next(%m: memref<?xf32>, %i: index) -> f32 {
  %x = affine.load %m[symbol(%i) + 1] : memref<?xf32>
  return %x : f32
}
func.func @shift(%m: memref<?xf32>) {
  affine.for %i = 0 to 10 {
    %x = func.call @next(%m, %i) : (memref<?xf32>, index) -> f32
    affine.store %x, %m[%i] : memref<?xf32>
  }
  return
}
// BECOMES
func.func @shift(%m: memref<?xf32>) {
  affine.for %i = 0 to 10 {
    %x = affine.load %m[%i + 1] : memref<?xf32>
    affine.store %x, %m[%i] : memref<?xf32>
  }
  return
}
