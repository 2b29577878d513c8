// DIALECTS: scf arith

%n = "demo.values"() : () -> index
%zero = arith.constant 0 : index
// expected-error @below {{'scf.parallel' op constant step operand must be positive}}
scf.parallel (%i) = (%n) to (%n) step (%zero) {}

// -----

%n = "demo.values"() : () -> index
%back = arith.constant -1 : index
// expected-error @below {{'scf.parallel' op constant step operand must be positive}}
scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %back) {}
