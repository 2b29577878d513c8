// DIALECTS: scf

%n = "demo.values"() : () -> index
// NOT-MLIR: mlir-opt reports the greatest value as a duplicate.
scf.index_switch %n
case 9223372036854775807 {
  scf.yield
}
default {}

// -----

%t = "demo.values"() : () -> tensor<4xf32>
// NOT-MLIR: an unregistered op may have the interface that `in_parallel` asks for.
%0 = scf.forall (%i) in (4) shared_outs(%out = %t) -> tensor<4xf32> {
  scf.forall.in_parallel {
    "demo.parallel_insert"(%t, %out) : (tensor<4xf32>, tensor<4xf32>) -> ()
  }
}

// -----

%n = "demo.values"() : () -> index
// NOT-MLIR: mlir-opt reads past the end of the block's arguments.
// expected-error @below {{expected induction variable to be same type as bounds and step}}
"scf.for"(%n, %n, %n) ({
  scf.yield
}) : (index, index, index) -> ()
