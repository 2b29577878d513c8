// DIALECTS: shape

%n, %f, %s, %z, %e = "demo.values"() : () -> (index, f32, !shape.shape, !shape.size, tensor<2xindex>)
%0 = shape.reduce(%s, %z) : !shape.shape -> !shape.size {
^bb0(%position: index, %extent: !shape.size, %product: !shape.size):
  %next = shape.mul %product, %extent : !shape.size, !shape.size -> !shape.size
  shape.yield %next : !shape.size
} {demo.note}
%1:2 = shape.reduce(%e, %n, %f) : tensor<2xindex> -> (index, f32) {
^bb0(%position: index, %extent: index, %a: index, %b: f32):
  shape.yield {demo.note} %extent, %b : index, f32
}
// PRINTS: : !shape.shape -> !shape.size {
// PRINTS: } {demo.note}
// PRINTS: shape.yield {demo.note} %arg1, %arg3 : index, f32
