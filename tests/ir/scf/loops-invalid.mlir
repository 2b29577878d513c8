// DIALECTS: scf

%n, %f = "demo.values"() : () -> (index, f32)
// expected-error @below {{custom op 'scf.for' mismatch in number of loop-carried values and defined values}}
%0:2 = scf.for %i = %n to %n step %n iter_args(%a = %f) -> (f32, f32) {}

// -----

%n = "demo.values"() : () -> index
// expected-error @below {{'scf.for' op mismatch in number of loop-carried values and defined values}}
%0 = "scf.for"(%n, %n, %n) ({
^bb0(%i: index):
  scf.yield
}) : (index, index, index) -> f32

// -----

%n = "demo.values"() : () -> index
// expected-error @below {{'scf.for' op expected induction variable to be same type as bounds and step}}
"scf.for"(%n, %n, %n) ({
^bb0(%i: i32):
  scf.yield
}) : (index, index, index) -> ()

// -----

%n = "demo.values"() : () -> index
// expected-error @below {{'scf.for' op different number of inits and region iter_args: 0 != 1}}
"scf.for"(%n, %n, %n) ({
^bb0(%i: index, %a: f32):
  scf.yield
}) : (index, index, index) -> ()

// -----

%n, %f = "demo.values"() : () -> (index, f32)
// expected-error @below {{'scf.for' op along control flow edge from Operation scf.yield to Region #0: region branch point has 0 operands, but region successor needs 1 inputs}}
// expected-note @below {{region branch point}}
%0 = scf.for %i = %n to %n step %n iter_args(%a = %f) -> f32 {}

// -----

%n, %f = "demo.values"() : () -> (index, f32)
// expected-error @below {{'scf.for' op 0-th region iter_arg and 0-th yielded value have different type: 'f32' != 'index'}}
%0 = scf.for %i = %n to %n step %n iter_args(%a = %f) -> f32 {
  scf.yield %i : index
}

// -----

%n, %d = "demo.values"() : () -> (index, f64)
// expected-error @below {{'scf.for' op 0-th init and 0-th region iter_arg have different type: 'f64' != 'f32'}}
%0 = "scf.for"(%n, %n, %n, %d) ({
^bb0(%i: index, %a: f32):
  scf.yield %a : f32
}) : (index, index, index, f64) -> f32

// -----

%n, %f = "demo.values"() : () -> (index, f32)
// expected-error @below {{'scf.for' op 0-th region iter_arg and 0-th loop result have different type: 'f32' != 'f64'}}
%0 = "scf.for"(%n, %n, %n, %f) ({
^bb0(%i: index, %a: f32):
  scf.yield %a : f32
}) : (index, index, index, f32) -> f64

// -----

%n = "demo.values"() : () -> index
// expected-error @below {{use of undeclared SSA value name}}
scf.for %i = %n to %i step %n {}

// -----

%n = "demo.values"() : () -> index
// expected-error @below {{custom op 'scf.for' expected 'to'}}
scf.for %i = %n until %n step %n {}

// -----

%f = "demo.values"() : () -> f32
// expected-error @below {{custom op 'scf.while' expected as many input types as operands (expected 1 got 0)}}
scf.while (%a = %f) : () -> () {} do {}

// -----

// expected-error @below {{custom op 'scf.while' invalid kind of type specified: expected builtin.function, but found 'f32'}}
scf.while : f32 {} do {}

// -----

// expected-error @below {{'scf.while' op expects the 'before' region to terminate with 'scf.condition'}}
scf.while : () -> () {
  // expected-note @below {{terminator here}}
  "demo.end"() : () -> ()
} do {
  scf.yield
}

// -----

%c = "demo.values"() : () -> i1
// expected-error @below {{'scf.while' op expects the 'after' region to terminate with 'scf.yield'}}
scf.while : () -> () {
  scf.condition(%c)
} do {
  // expected-note @below {{terminator here}}
  scf.condition(%c)
}

// -----

%f, %c = "demo.values"() : () -> (f32, i1)
// expected-error @below {{'scf.while' op along control flow edge from Operation scf.condition to parent: region branch point has 1 operands, but region successor needs 0 inputs}}
scf.while : () -> () {
  // expected-note @below {{region branch point}}
  scf.condition(%c) %f : f32
} do {
^bb0(%a: f32):
  scf.yield
}

// -----

%f, %c = "demo.values"() : () -> (f32, i1)
// expected-error @below {{'scf.while' op along control flow edge from Operation scf.condition to Region #1: successor operand type #0 'f32' should match successor input type #0 'f64'}}
%0 = scf.while : () -> f32 {
  // expected-note @below {{region branch point}}
  scf.condition(%c) %f : f32
} do {
^bb0(%a: f64):
  scf.yield
}

// -----

%n, %f, %c = "demo.values"() : () -> (index, f32, i1)
// expected-error @below {{'scf.while' op along control flow edge from Operation scf.yield to Region #0: successor operand type #0 'index' should match successor input type #0 'f32'}}
scf.while (%a = %f) : (f32) -> () {
  scf.condition(%c)
} do {
  // expected-note @below {{region branch point}}
  scf.yield %n : index
}

// -----

%f, %c = "demo.values"() : () -> (f32, i1)
// expected-error @below {{'scf.while' op along control flow edge from parent to Region #0: region branch point has 1 operands, but region successor needs 0 inputs}}
// expected-note @below {{region branch point}}
"scf.while"(%f) ({
  scf.condition(%c)
}, {
  scf.yield
}) : (f32) -> ()
