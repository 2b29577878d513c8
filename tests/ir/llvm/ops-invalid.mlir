// DIALECTS: llvm

llvm.func @f(%a: i32) {
  // expected-error @+1 {{'less' is an incorrect value of the 'predicate' attribute}}
  llvm.icmp "less" %a, %a : i32
  llvm.return
}

// -----

llvm.func @f(%a: i32) {
  // expected-error @+1 {{integer width of the output type is smaller or equal}}
  llvm.sext %a : i32 to i32
  llvm.return
}

// -----

llvm.func @f(%a: vector<2xi8>) {
  // expected-error @+1 {{input and output vectors are of incompatible shape}}
  llvm.zext %a : vector<2xi8> to vector<[2]xi32>
  llvm.return
}

// -----

llvm.func @f(%a: vector<2xi8>) {
  // expected-error @+1 {{input type is a vector but output type is an integer}}
  llvm.zext %a : vector<2xi8> to i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{can only cast pointers from and to pointers}}
  llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{cannot cast pointers of different address spaces}}
  llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{expected integer type}}
  llvm.mlir.constant(1 : i32) : f32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{attribute and type have different float semantics}}
  llvm.mlir.constant(1.0 : f32) : f64
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{expected integer type of width 32}}
  llvm.mlir.constant(1.0 : f32) : i16
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{expected array type of 2 i8 elements}}
  llvm.mlir.constant("ab") : !llvm.array<3 x i8>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{different number of elements: 6 vs. 4}}
  llvm.mlir.constant(dense<0> : tensor<4xi8>) : !llvm.array<2 x vector<3xi8>>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{expected integer element type for integer elements attribute}}
  llvm.mlir.constant(dense<0> : tensor<4xi32>) : vector<4xf32>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{struct element at index 1 is of wrong type}}
  llvm.mlir.constant([1 : i8, 2 : i8]) : !llvm.struct<(i8, i16)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{nested attribute for struct element at index 0 must be a zero}}
  llvm.mlir.constant([1]) : !llvm.array<1 x struct<(i64)>>
  llvm.return
}

// -----

llvm.func @f(%n: i32) {
  // expected-error @+1 {{this target extension type cannot be used in alloca}}
  llvm.alloca %n x !llvm.target<"x"> : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{expected index 1 indexing a struct to be constant}}
  llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{index 2 indexing a struct is out of bounds}}
  llvm.getelementptr %p[0, 9, -1] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<1 x struct<(i8)>>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{type 'i8' cannot be indexed (index #1)}}
  llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{must be LLVM type with size}}
  llvm.load %p : !llvm.ptr -> !llvm.struct<"a", opaque>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{unsupported type 'i24' for atomic access}}
  llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i24
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{unsupported ordering 'acq_rel'}}
  llvm.store %p, %p atomic acq_rel {alignment = 8} : !llvm.ptr, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{expected alignment for atomic access}}
  llvm.load %p atomic acquire : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{expected op to return a single LLVM pointer type}}
  llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %a: f32) {
  // expected-error @+1 {{expected LLVM IR integer type}}
  llvm.atomicrmw add %p, %a monotonic : !llvm.ptr, f32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %a: i32) {
  // expected-error @+1 {{expected at least 'monotonic' ordering}}
  llvm.atomicrmw add %p, %a unordered : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{failure ordering cannot be 'release' or 'acq_rel'}}
  llvm.cmpxchg %p, %p, %p seq_cst release : !llvm.ptr, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{can be given only acquire, release, acq_rel, and seq_cst orderings}}
  llvm.fence monotonic
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i8)>) {
  // expected-error @+1 {{position out of bounds: 1}}
  "llvm.extractvalue"(%s) <{position = array<i64: 1>}> : (!llvm.struct<(i8)>) -> i8
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i8)>, %a: i16) {
  // expected-error @+1 {{cannot insert 'i16' into}}
  "llvm.insertvalue"(%s, %a) <{position = array<i64: 0>}> : (!llvm.struct<(i8)>, i16) -> !llvm.struct<(i8)>
  llvm.return
}

// -----

llvm.func @f(%v: vector<[2]xi8>) {
  // expected-error @+1 {{expected a splat operation for scalable vectors}}
  llvm.shufflevector %v, %v [0, 1] : vector<[2]xi8>
  llvm.return
}

// -----

llvm.func @f(%a: f32) {
  // expected-error @+1 {{homogeneous struct with two elements}}
  llvm.intr.sincos(%a) : (f32) -> !llvm.struct<(f32, f64)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{'g' does not reference a symbol in the current scope}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @g(i32)
llvm.func @f(%a: i8) {
  // expected-error @+1 {{operand type mismatch for operand 0: 'i8' != 'i32'}}
  llvm.call @g(%a) : (i8) -> ()
  llvm.return
}

// -----

llvm.func @g(i32)
llvm.func @f() {
  // expected-error @+1 {{incorrect number of operands (0) for callee (expecting: 1)}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @g() -> i32
llvm.func @f() {
  // expected-error @+1 {{expected function call to produce a value}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @g(...)
llvm.func @f() {
  // expected-error @+1 {{missing var_callee_type attribute for vararg call}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @f(%a: i8) {
  // expected-error @+1 {{indirect call expects a pointer as callee: 'i8'}}
  llvm.call %a() : i8, () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{intrinsic name must start with 'llvm.'}}
  llvm.call_intrinsic "sqrt"() : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{tail call kind 'musttail' is not supported}}
  llvm.inline_asm tail_call_kind = <musttail> "nop", "" : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{llvm.landingpad needs to be in a function with a personality}}
  llvm.landingpad cleanup : i32
  llvm.return
}

// -----

llvm.func @f() {
  llvm.blocktag <id = 1>
  // expected-error @+1 {{duplicate block tag '1' in the same function}}
  llvm.blocktag <id = 1>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{expects an existing block label target}}
  llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----

llvm.mlir.global @g() {addr_space = 1 : i32} : i8
llvm.func @f() {
  // expected-error @+1 {{pointer address space must match}}
  llvm.mlir.addressof @g : !llvm.ptr
  llvm.return
}

// -----

// expected-note @+1 {{when returning from function}}
llvm.func @f() -> i32 {
  // expected-error @+1 {{expected 1 operand}}
  llvm.return
}

// -----
// expected-error @below {{'val' must be floating point LLVM type or}}
func.func @f(%p: !llvm.ptr, %v: vector<[2]xf32>) { %0 = llvm.atomicrmw fadd %p, %v monotonic : !llvm.ptr, vector<[2]xf32> }

// -----
// expected-error @below {{attribute and type have different float semantics}}
%0 = llvm.mlir.constant(1.0 : f64) : !llvm.ppc_fp128

// -----
// expected-error @below {{expected LLVM IR Dialect type, got 'index'}}
func.func @f(%v: index) { %0 = llvm.extractvalue %v[0] : index }

// -----
// expected-error @below {{expected an LLVM compatible vector type}}
func.func @f(%v: vector<2xindex>) { %0 = llvm.shufflevector %v, %v [0] : vector<2xindex> }

// -----
// expected-error @below {{preferred alignment cannot be less than the ABI alignment}}
module attributes {llvm.data_layout = "i64:64:32"} {}

// -----
// expected-error @below {{i8 must be 8-bit aligned}}
module attributes {llvm.data_layout = "i8:16"} {}

// -----
// expected-error @below {{invalid data layout descriptor}}
module attributes {llvm.data_layout = "p:0:64"} {}

// -----
// expected-error @below {{index size cannot be larger than the pointer size}}
module attributes {llvm.data_layout = "p:32:32:32:64"} {}

// -----
// expected-error @below {{invalid data layout descriptor}}
module attributes {llvm.data_layout = "i16777216:8"} {}
