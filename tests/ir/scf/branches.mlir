// DIALECTS: scf

%f, %c = "demo.values"() : () -> (f32, i1)
scf.if %c {}
scf.if %c {
  "demo.then"() : () -> ()
} else {
} {demo.note}
%0 = scf.if %c -> f32 {
  scf.yield %f : f32
} else {
  scf.yield %f : f32
}
// PRINTS: } else {
// PRINTS: } {demo.note}
// PRINTS: -> (f32) {

// -----

%n, %f = "demo.values"() : () -> (index, f32)
%0 = scf.index_switch %n {demo.note} -> f32
case -1 {
  scf.yield %f : f32
}
case 5000000000 {
  scf.yield %f : f32
}
default {
  scf.yield %f : f32
}
scf.index_switch %n default {}
// PRINTS: case -1 {
// PRINTS: default {
