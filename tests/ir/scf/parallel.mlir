// DIALECTS: scf

%n, %f = "demo.values"() : () -> (index, f32)
scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {} {demo.note}
%0:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%f, %n) -> (f32, index) {
  scf.reduce(%f, %i : f32, index) {
  ^bb0(%a: f32, %b: f32):
    scf.reduce.return %a : f32
  }, {
  ^bb0(%a: index, %b: index):
    scf.reduce.return %b : index
  }
}
// PRINTS: scf.reduce
// PRINTS: init (%0#1, %0#0) -> (f32, index) {

// -----

%n, %t = "demo.values"() : () -> (index, tensor<4xf32>)
scf.forall (%i, %j) in (%n, 8) {} {mapping = [#gpu.thread<y>, #gpu.thread<x>, #gpu.mask<3>]}
scf.forall (%i) = (0) to (8) step (1) {}
%0 = scf.forall (%i, %j) = (-2, %n) to (%n, 6) step (2, 1) shared_outs(%out = %t) -> tensor<4xf32> {}
// PRINTS: scf.forall (%arg0, %arg1) in (%0#0, 8) {
// PRINTS: scf.forall (%arg0) in (8) {
// PRINTS: = (-2, %0#0) to (%0#0, 6) step (2, 1) shared_outs(%arg2 = %0#1) -> (tensor<4xf32>) {
// PRINTS: scf.forall.in_parallel {
