// DIALECTS: shape

%e = "demo.values"() : () -> tensor<2xindex>
// NOT-MLIR: mlir-opt prints `(%0, )`, which it cannot read.
shape.reduce(%e) : tensor<2xindex> {
^bb0(%position: index, %extent: index):
  shape.yield
}
// PRINTS: shape.reduce(%0) : tensor<2xindex> {

// -----

// NOT-MLIR: mlir-opt fails with no message.
// expected-error @below {{expected a list of 64-bit integers}}
%0 = shape.const_shape [1.5] : !shape.shape

// -----

// NOT-MLIR: mlir-opt crashes.
// expected-error @below {{expected a shape operand}}
shape.reduce() : !shape.shape {}

// -----

// NOT-MLIR: mlir-opt crashes.
// expected-error @below {{@missing does not refer to FunctionLibraryOp}}
module attributes {shape.lib = [@missing]} {}

// -----

// NOT-MLIR: mlir-opt lists every extent of a splat, however many.
%0 = "shape.const_shape"() <{shape = dense<1> : tensor<1000000000000xindex>}> : () -> !shape.shape
// PRINTS: <{shape = dense<1> : tensor<1000000000000xindex>}>

// -----

// NOT-MLIR: it keeps the low 64 bits.
// expected-error @below {{expected a list of 64-bit integers}}
%0 = shape.const_shape [18446744073709551617 : i128] : !shape.shape
