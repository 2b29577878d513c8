// DIALECTS: scf

%n = "demo.values"() : () -> index
// expected-error @below {{custom op 'scf.parallel' expected 1 operands}}
scf.parallel (%i) = (%n, %n) to (%n) step (%n) {}

// -----

// expected-error @below {{'scf.parallel' op needs at least one tuple element for lowerBound, upperBound and step}}
scf.parallel () = () to () step () {}

// -----

%n = "demo.values"() : () -> index
// expected-error @below {{'scf.parallel' op expects the same number of induction variables: 0 as bound and step values: 1}}
"scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  scf.reduce
}) : (index, index, index) -> ()

// -----

%n = "demo.values"() : () -> index
// expected-error @below {{'scf.parallel' op expects arguments for the induction variable to be of index type}}
"scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
^bb0(%i: i32):
  scf.reduce
}) : (index, index, index) -> ()

// -----

%n = "demo.values"() : () -> index
// expected-error @below {{'scf.parallel' op expects body to terminate with 'scf.reduce'}}
scf.parallel (%i) = (%n) to (%n) step (%n) {
  // expected-note @below {{terminator here}}
  scf.yield
}

// -----

%n, %f = "demo.values"() : () -> (index, f32)
// expected-error @below {{'scf.parallel' op expects number of results: 1 to be the same as number of reductions: 0}}
%0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 {}

// -----

%n, %f = "demo.values"() : () -> (index, f32)
// expected-error @below {{custom op 'scf.parallel' number of operands and types do not match: got 1 operands and 0 types}}
scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) {}

// -----

%n, %f = "demo.values"() : () -> (index, f32)
// expected-error @below {{'scf.parallel' op expects number of results: 0 to be the same as number of initial values: 1}}
"scf.parallel"(%n, %n, %n, %f) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
^bb0(%i: index):
  scf.reduce
}) : (index, index, index, f32) -> ()

// -----

%n, %f = "demo.values"() : () -> (index, f32)
scf.parallel (%i) = (%n) to (%n) step (%n) {
  // expected-error @below {{'scf.reduce' op expects number of reduction regions: 0 to be the same as number of reduction operands: 1}}
  scf.reduce(%f : f32)
}

// -----

%n, %f = "demo.values"() : () -> (index, f32)
%0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 {
  // expected-error @below {{'scf.reduce' op expects type of 0-th reduction operand: 'index' to be the same as the 0-th result type: 'f32'}}
  scf.reduce(%i : index) {
  ^bb0(%a: index, %b: index):
    scf.reduce.return %a : index
  }
}

// -----

%n, %f = "demo.values"() : () -> (index, f32)
%0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 {
  // expected-error @below {{'scf.reduce' op expected two block arguments with type 'f32' in the 0-th reduction region}}
  scf.reduce(%f : f32) {
  ^bb0(%a: f32):
    scf.reduce.return %a : f32
  }
}

// -----

%n, %f = "demo.values"() : () -> (index, f32)
%0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 {
  // expected-error @below {{'scf.reduce' op reduction bodies must be terminated with an 'scf.reduce.return' op}}
  scf.reduce(%f : f32) {
  ^bb0(%a: f32, %b: f32):
    "demo.end"() : () -> ()
  }
}

// -----

%n, %f = "demo.values"() : () -> (index, f32)
%0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 {
  // expected-error @below {{empty block: expect at least a terminator}}
  scf.reduce(%f : f32) {
  ^bb0(%a: f32, %b: f32):
  }
}

// -----

%n, %f = "demo.values"() : () -> (index, f32)
%0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%f) -> f32 {
  scf.reduce(%f : f32) {
  ^bb0(%a: f32, %b: f32):
    // expected-error @below {{'scf.reduce.return' op must have type 'f32' (the type of the reduction inputs)}}
    scf.reduce.return %i : index
  }
}

// -----

// expected-error @below {{expected 1 upper bound values, got 2}}
scf.forall (%i) in (4, 4) {}

// -----

// expected-error @below {{'scf.forall' op region expects 2 arguments}}
scf.forall (%i) = (0, 0) to (4, 4) step (1, 1) {}

// -----

// NOT-MLIR: it takes this number for the place of an operand.
// expected-error @below {{integer value too large}}
// expected-error @below {{expected SSA value or integer}}
scf.forall (%i) in (-9223372036854775808) {}

// -----

// expected-error @below {{custom op 'scf.forall' expected integer value}}
// expected-error @below {{custom op 'scf.forall' expected SSA value or integer}}
scf.forall (%i) in (four) {}

// -----

// expected-error @below {{expected '(' in dynamic index list}}
// expected-error @below {{custom op 'scf.forall' expected SSA value or integer}}
scf.forall (%i) in [4] {}

// -----

%t = "demo.values"() : () -> tensor<4xf32>
// expected-error @below {{custom op 'scf.forall' number of operands and types do not match: got 1 operands and 0 types}}
scf.forall (%i) in (4) shared_outs(%out = %t) {}

// -----

// expected-error @below {{'scf.forall' op mapping attribute size must match op rank}}
scf.forall (%i) in (4) {} {mapping = [#gpu.thread<y>, #gpu.thread<x>]}

// -----

// expected-error @below {{'scf.forall' op "mapping" supports at most one device masking attribute}}
scf.forall (%i) in (4) {} {mapping = [#gpu.thread<x>, #gpu.mask<1>, #gpu.mask<2>]}

// -----

// expected-error @below {{'scf.forall' op attribute 'mapping' failed to satisfy constraint: Device Mapping array attribute}}
scf.forall (%i) in (4) {} {mapping = ["x"]}

// -----

// expected-error @below {{'scf.forall' op produces 1 results, but has only 0 outputs}}
%0 = "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64>, staticStep = array<i64>, staticUpperBound = array<i64>}> ({
  scf.forall.in_parallel {}
}) : () -> f32

// -----

// expected-error @below {{'scf.forall' op expects 0-th block argument to be an index}}
"scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 4>}> ({
^bb0(%i: i32):
  scf.forall.in_parallel {}
}) : () -> ()

// -----

%t = "demo.values"() : () -> tensor<4xf32>
// expected-error @below {{'scf.forall' op type mismatch between 0-th output and corresponding block argument}}
%0 = "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64>, staticStep = array<i64>, staticUpperBound = array<i64>}> ({
^bb0(%out: tensor<?xf32>):
  scf.forall.in_parallel {}
}) : (tensor<4xf32>) -> tensor<4xf32>

// -----

%t = "demo.values"() : () -> tensor<4xf32>
// expected-error @below {{'scf.forall' op expected type of operand #0 ('tensor<4xf32>') to match type of corresponding result ('tensor<?xf32>')}}
%0 = "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64>, staticStep = array<i64>, staticUpperBound = array<i64>}> ({
^bb0(%out: tensor<4xf32>):
  scf.forall.in_parallel {}
}) : (tensor<4xf32>) -> tensor<?xf32>

// -----

%c = "demo.values"() : () -> i1
scf.forall (%i) in (4) {
  // expected-error @below {{'scf.forall.in_parallel' op expected only ParallelCombiningOpInterface ops}}
  scf.forall.in_parallel {
    scf.if %c {}
  }
}

// -----

// expected-error @below {{'scf.forall.in_parallel' op expects parent op 'scf.forall'}}
scf.forall.in_parallel {}
