// DIALECTS: scf

// expected-error @below {{'scf.execute_region' op region needs to have at least one block}}
scf.execute_region {}

// -----

// expected-error @below {{'scf.execute_region' op region cannot have any arguments}}
scf.execute_region {
^bb0(%a: f32):
  scf.yield
}

// -----

// expected-error @below {{'scf.execute_region' op along control flow edge from Operation scf.yield to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
%0 = scf.execute_region -> f32 {
  // expected-note @below {{region branch point}}
  scf.yield
}

// -----

%f = "demo.values"() : () -> f32
// expected-error @below {{'scf.execute_region' op along control flow edge from Operation scf.yield to parent: region branch point has 1 operands, but region successor needs 0 inputs}}
scf.execute_region {
  // expected-note @below {{region branch point}}
  scf.yield %f : f32
}

// -----

%n, %f = "demo.values"() : () -> (index, f32)
// Every exit is checked.
// expected-error @below {{'scf.execute_region' op along control flow edge from Operation scf.yield to parent: successor operand type #1 'index' should match successor input type #1 'f32'}}
%0:2 = scf.execute_region -> (f32, f32) {
  "demo.branch"()[^right, ^wrong] : () -> ()
^right:
  scf.yield %f, %f : f32, f32
^wrong:
  // expected-note @below {{region branch point}}
  scf.yield %f, %n : f32, index
}

// -----

%f = "demo.values"() : () -> f32
// expected-error @below {{'scf.execute_region' op requires zero operands}}
"scf.execute_region"(%f) ({
  scf.yield
}) : (f32) -> ()
