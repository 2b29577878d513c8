// Affine maps and integer sets that are refused.

// expected-error @below {{expected bare identifier}}
"t.op"() {a = affine_map<(1) -> ()>} : () -> ()

// -----
// expected-error @below {{redefinition of identifier 'i'}}
"t.op"() {a = affine_map<(i)[i] -> ()>} : () -> ()

// -----
// expected-error @below {{expected '->' or ':'}}
"t.op"() {a = affine_map<(i) ()>} : () -> ()

// -----
// expected-error @below {{expected AffineMap, but got IntegerSet}}
"t.op"() {a = affine_map<(i) : ()>} : () -> ()

// -----
// expected-error @below {{expected IntegerSet, but got AffineMap}}
"t.op"() {a = affine_set<(i) -> ()>} : () -> ()

// -----
// expected-error @below {{use of undeclared identifier}}
"t.op"() {a = affine_map<(i) -> (j)>} : () -> ()

// -----
// expected-error @below {{unexpected ssa identifier}}
"t.op"() {a = affine_map<(i) -> (%i)>} : () -> ()

// -----
// expected-error @below {{expected affine expression}}
"t.op"() {a = affine_map<(i) -> (i, )>} : () -> ()

// -----
// expected-error @below {{no expression inside parentheses}}
"t.op"() {a = affine_map<(i) -> (())>} : () -> ()

// -----
// expected-error @below {{missing right operand of binary operator}}
"t.op"() {a = affine_map<(i) -> (i +)>} : () -> ()

// -----
// expected-error @below {{missing left operand of binary operator}}
"t.op"() {a = affine_map<(i) -> (* i)>} : () -> ()

// -----
// expected-error @below {{non-affine expression: at least one of the multiply operands has to be either a constant or symbolic}}
"t.op"() {a = affine_map<(i) -> (i * i)>} : () -> ()

// -----
// expected-error @below {{non-affine expression: right operand of mod has to be either a constant or symbolic}}
"t.op"() {a = affine_map<(i) -> (2 mod i)>} : () -> ()

// -----
// expected-error @below {{constant too large for index}}
"t.op"() {a = affine_map<(i) -> (9223372036854775808)>} : () -> ()

// -----
// expected-error @below {{expected '== affine-expr' or '>= affine-expr' at end of affine constraint}}
"t.op"() {a = affine_set<(i) : (i > 0)>} : () -> ()
