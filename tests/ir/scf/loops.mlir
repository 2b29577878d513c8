// DIALECTS: scf

%n, %f, %w = "demo.values"() : () -> (index, f32, i32)
scf.for %i = %n to %n step %n {}
scf.for unsigned %i = %w to %w step %w : i32 {} {demo.note}
%0:2 = scf.for %i = %n to %n step %n iter_args(%a = %f, %b = %n) -> (f32, index) {
  scf.yield %a, %i : f32, index
}
// PRINTS: scf.for unsigned %arg0 = %0#2 to %0#2 step %0#2  : i32 {
// PRINTS: iter_args(%arg1 = %0#1, %arg2 = %0#0) -> (f32, index) {

// -----

%n, %f, %c = "demo.values"() : () -> (index, f32, i1)
%0 = scf.while (%a = %f) : (f32) -> index {
  scf.condition(%c) %n : index
} do {
^bb0(%b: index):
  scf.yield %f : f32
} attributes {demo.note}
scf.while () : () -> () {
  scf.condition(%c)
} do {
  scf.yield
}
// PRINTS: } attributes {demo.note}
// PRINTS: scf.while : () -> () {
