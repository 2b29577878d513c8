// DIALECTS: scf

%n, %f = "demo.values"() : () -> (index, f32)
scf.execute_region {
  scf.yield
}
%0 = scf.execute_region -> f32 no_inline {
  scf.yield %f : f32
} {demo.note}
%1:2 = scf.execute_region -> (f32, index) {
  "demo.branch"()[^early, ^late] : () -> ()
^early:
  scf.yield %f, %n : f32, index
^late:
  scf.yield %0, %n : f32, index
}
// PRINTS: scf.yield
// PRINTS: scf.execute_region -> f32 no_inline {
// PRINTS: } {demo.note}
// PRINTS: :2 = scf.execute_region -> (f32, index) {

// -----

// A terminator that does not return gives no values to the parent.
%0 = scf.execute_region -> f32 {
  "demo.unreachable"() : () -> ()
}
