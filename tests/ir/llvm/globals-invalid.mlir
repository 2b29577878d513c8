// DIALECTS: llvm

// expected-error @+1 {{functions cannot have 'common' linkage}}
llvm.func common @f()

// -----

// expected-error @+1 {{external functions must have 'external' or 'extern_weak' linkage}}
llvm.func internal @f()

// -----

// expected-error @+1 {{expected LLVM type for function arguments}}
llvm.func @f(index)

// -----

// expected-error @+1 {{variadic arguments must be in the end of the argument list}}
llvm.func @f(..., i32)

// -----

// expected-error @+1 {{with optimize_none must also be no_inline}}
llvm.func @f() attributes {optimize_none} { llvm.return }

// -----

// expected-error @+1 {{"llvm.byval" should be a type attribute}}
llvm.func @f(!llvm.ptr {llvm.byval})

// -----

// expected-error @+1 {{"llvm.signext" attribute attached to non-integer LLVM type}}
llvm.func @f(f32 {llvm.signext})

// -----

// expected-error @+1 {{"llvm.sret" is not a valid result attribute}}
llvm.func @f() -> (!llvm.ptr {llvm.sret = i8})

// -----

// expected-error @+1 {{type can only be omitted for string globals}}
llvm.mlir.global @g(1)

// -----

// expected-error @+1 {{valid element type for an LLVM global}}
llvm.mlir.global @g() : !llvm.void

// -----

// expected-error @+1 {{expected zero value for 'common' linkage}}
llvm.mlir.global common @g(1 : i8) : i8

// -----

// expected-error @+1 {{alignment attribute is not a power of 2}}
llvm.mlir.global @g() {alignment = 3} : i8

// -----

// expected-error @+1 {{expected comdat symbol}}
llvm.mlir.global @g() comdat(@c::@any) : i8

// -----

// expected-error @+1 {{initializer region type 'i8' does not match global type 'i32'}}
llvm.mlir.global @g() : i32 {
  %0 = llvm.mlir.undef : i8
  llvm.return %0 : i8
}

// -----

llvm.mlir.global @g() : i8 {
  %0 = llvm.mlir.zero : !llvm.ptr
  // expected-error @+1 {{ops with side effects not allowed in global initializers}}
  %1 = llvm.load %0 : !llvm.ptr -> i8
  llvm.return %1 : i8
}

// -----

llvm.func @f()
// expected-error @+1 {{'f' does not have a definition}}
llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero]

// -----

llvm.func @f() -> !llvm.ptr
// expected-error @+1 {{resolver must be a definition}}
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @f

// -----

// expected-error @+1 {{invalid data layout descriptor}}
module attributes {llvm.data_layout = "e-i64:12"} {}

// -----

llvm.func @no_vector(%x: f32, %i: i32) {
  // expected-error @+1 {{invalid kind of type specified: expected builtin.vector, but found 'f32'}}
  %0 = llvm.extractelement %x[%i : i32] : f32
  llvm.return
}
