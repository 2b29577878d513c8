// DIALECTS: cf func

// NOT-MLIR: it prints the low 64 bits of a case, and no sign.
func.func @wide(%flag: i128) {
  cf.switch %flag : i128, [default: ^next, -1: ^next]
^next:
  cf.switch %flag : i128, [default: ^done, 36893488147419103232: ^done]
^done:
  return
}
// PRINTS: -1: ^bb1
// PRINTS: case_values = dense<36893488147419103232> : vector<1xi128>

// -----

// NOT-MLIR: it keeps the low bits.
func.func @narrow(%flag: i8) {
  // expected-error @below {{integer constant out of range}}
  cf.switch %flag : i8, [default: ^done, 256: ^done]
^done:
  return
}

// -----
// NOT-MLIR: mlir-opt drops the type of the string.
%0 = "t.flag"() : () -> i1
"cf.assert"(%0) <{msg = "m" : i8}> : (i1) -> ()
cf.assert %0, "plain"
// PRINTS: "cf.assert"(%0) <{msg = "m" : i8}>
// PRINTS: cf.assert %0, "plain"
