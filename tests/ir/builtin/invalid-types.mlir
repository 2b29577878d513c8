// Builtin types that are refused.

// expected-error @below {{integer bitwidth is limited to 16777215 bits}}
"t.op"() {a = i16777216} : () -> ()

// -----
// expected-error @below {{invalid integer width}}
"t.op"() {a = si99999999999} : () -> ()

// -----
// expected-error @below {{expected '->' in function type}}
"t.op"() {a = (i1) i1} : () -> ()

// -----
// expected-error @below {{expected ')'}}
"t.op"() {a = (i1 i1) -> i1} : () -> ()

// -----
// expected-error @below {{expected non-function type}}
"t.op"() {a = () -> 3} : () -> ()

// -----
// expected-error @below {{invalid element type for complex}}
"t.op"() {a = complex<index>} : () -> ()

// -----
// expected-error @below {{expected '<' in complex type}}
"t.op"() {a = complex f32} : () -> ()

// -----
// expected-error @below {{expected '>' in tuple type}}
"t.op"() {a = tuple<i1 i1>} : () -> ()

// -----
// expected-error @below {{vector types must have positive constant sizes but got 2, 0}}
"t.op"() {a = vector<2x0xi8>} : () -> ()

// -----
// expected-error @below {{expected non-function type}}
"t.op"() {a = vector<?xi8>} : () -> ()

// -----
// expected-error @below {{missing ']' closing scalable dimension}}
"t.op"() {a = vector<[2xi8>} : () -> ()

// -----
// expected-error @below {{failed to verify 'elementType': VectorElementTypeInterface instance}}
"t.op"() {a = vector<2xtensor<i8>>} : () -> ()

// -----
// expected-error @below {{expected 'x' in dimension list}}
"t.op"() {a = vector<2 i8>} : () -> ()

// -----
// expected-error @below {{invalid dimension}}
"t.op"() {a = tensor<9223372036854775808xi8>} : () -> ()

// -----
// expected-error @below {{expected non-function type}}
"t.op"() {a = tensor<2x*xi8>} : () -> ()

// -----
// expected-error @below {{expected non-function type}}
"t.op"() {a = tensor<*x2xi8>} : () -> ()

// -----
// expected-error @below {{invalid tensor element type}}
"t.op"() {a = tensor<2xtensor<i8>>} : () -> ()

// -----
// expected-error @below {{cannot apply encoding to unranked tensor}}
"t.op"() {a = tensor<*xi8, "e">} : () -> ()

// -----
// expected-error @below {{expected 'x' in dimension list}}
"t.op"() {a = tensor<0x10 i8>} : () -> ()

// -----
// expected-error @below {{invalid memref element type}}
"t.op"() {a = memref<2xnone>} : () -> ()

// -----
// expected-error @below {{expected ',' or '>' in memref type}}
"t.op"() {a = memref<2xi8 1>} : () -> ()

// -----
// expected-error @below {{expected list element}}
"t.op"() {a = memref<2xi8, >} : () -> ()

// -----
// expected-error @below {{expected ',' or '>'}}
"t.op"() {a = memref<2xi8, 1 2>} : () -> ()

// -----
// expected-error @below {{multiple memory spaces specified in memref type}}
"t.op"() {a = memref<2xi8, 1, 2>} : () -> ()

// -----
// expected-error @below {{unsupported memory space Attribute}}
"t.op"() {a = memref<2xi8, 1.5>} : () -> ()

// -----
// expected-error @below {{expected memory space to be last in memref type}}
"t.op"() {a = memref<2xi8, 1, strided<[1]>>} : () -> ()

// -----
// expected-error @below {{cannot have affine map for unranked memref type}}
"t.op"() {a = memref<*xi8, strided<[]>>} : () -> ()

// -----
// expected-error @below {{expected the number of strides to match the rank}}
"t.op"() {a = memref<2xi8, strided<[1, 1]>>} : () -> ()

// -----
// expected-error @below {{memref layout mismatch between rank and affine map: 1 != 0}}
"t.op"() {a = memref<2xi8, affine_map<() -> ()>>} : () -> ()

// -----
// expected-error @below {{undefined symbol alias id 'nowhere'}}
"t.op"() {a = !nowhere} : () -> ()

// -----
// expected-error @below {{unbalanced '(' character in pretty dialect name}}
"t.op"() {a = !t.x<(]>} : () -> ()

// -----
// expected-error @below {{expected '"' in string literal}}
"t.op"() {a = !t.x<"open>} : () -> ()

// -----
// expected-error @below {{invalid dialect namespace '"t-t"'}}
"t.op"() {a = !t-t.x} : () -> ()

// -----
// expected-error @below {{dialect 'builtin' provides no type parsing hook}}
"t.op"() {a = !builtin.x} : () -> ()

// -----
!a = i1
// expected-error @below {{redefinition of type alias id 'a'}}
!a = i1

// -----
// expected-error @below {{type names with a '.' are reserved for dialect-defined names}}
!a.b = i1

// -----
// expected-error @below {{expected '=' in type alias definition}}
!a i1
