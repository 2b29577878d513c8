// DIALECTS: scf

%f, %c = "demo.values"() : () -> (f32, i1)
// expected-error @below {{'scf.if' op must have an else block if defining values}}
%0 = scf.if %c -> f32 {
  scf.yield %f : f32
}

// -----

%n, %f, %c = "demo.values"() : () -> (index, f32, i1)
// expected-error @below {{'scf.if' op along control flow edge from Operation scf.yield to parent: successor operand type #0 'index' should match successor input type #0 'f32'}}
%0 = scf.if %c -> f32 {
  // expected-note @below {{region branch point}}
  scf.yield %n : index
} else {
  scf.yield %f : f32
}

// -----

%f, %c = "demo.values"() : () -> (f32, i1)
// expected-error @below {{'scf.if' op along control flow edge from Operation scf.yield to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
// expected-note @below {{region branch point}}
%0 = scf.if %c -> f32 {
  scf.yield %f : f32
} else {
}

// -----

%c = "demo.values"() : () -> i1
// expected-error @below {{'scf.if' op expects regions to end with 'scf.yield', found 'demo.end'}}
// expected-note @below {{in custom textual format, the absence of terminator implies 'scf.yield'}}
"scf.if"(%c) ({
  "demo.end"() : () -> ()
}, {}) : (i1) -> ()

// -----

%c = "demo.values"() : () -> i1
// expected-error @below {{'scf.if' op region #0 should have no arguments}}
scf.if %c {
^bb0(%a: f32):
}

// -----

// expected-error @below {{'scf.yield' op expects parent op to be one of 'scf.execute_region, scf.for, scf.if, scf.index_switch, scf.while'}}
scf.yield

// -----

%n = "demo.values"() : () -> index
// expected-error @below {{'scf.index_switch' op has 0 case regions but 1 case values}}
"scf.index_switch"(%n) <{cases = array<i64: 1>}> ({
  scf.yield
}) : (index) -> ()

// -----

%n = "demo.values"() : () -> index
// expected-error @below {{'scf.index_switch' op has duplicate case value: 2}}
scf.index_switch %n
case 2 {
  scf.yield
}
case 2 {
  scf.yield
}
default {}

// -----

%n = "demo.values"() : () -> index
// expected-error @below {{'scf.index_switch' op expected region to end with scf.yield, but got demo.end}}
scf.index_switch %n
case 2 {
  "demo.end"() : () -> ()
}
default {}

// -----

%n = "demo.values"() : () -> index
// expected-error @below {{'scf.index_switch' op region #1 ('caseRegions') failed to verify constraint: region with 1 blocks}}
scf.index_switch %n
case 2 {}
default {}

// -----

%n, %f = "demo.values"() : () -> (index, f32)
// expected-error @below {{'scf.index_switch' op expected each region to return 0 values, but case region #0 returns 1}}
scf.index_switch %n
case 2 {
  // expected-note @below {{see yield operation here}}
  scf.yield %f : f32
}
default {}

// -----

%n, %f = "demo.values"() : () -> (index, f32)
// expected-error @below {{'scf.index_switch' op expected result #0 of each region to be 'index'}}
%0 = scf.index_switch %n -> index
default {
  // expected-note @below {{default region returns 'f32' here}}
  scf.yield %f : f32
}
