// DIALECTS: omp

// expected-error @below {{Region argument type mismatch: got 'f32' expected 'i32'.}}
omp.private {type = private} @d : i32 init {
^bb0(%a: i32, %b: f32):
  omp.yield(%a : i32)
}

// -----

// expected-error @below {{Region argument type mismatch: got 'f32' expected 'i32'.}}
omp.private {type = private} @d : i32 init {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
} dealloc {
^bb0(%a: f32):
  omp.yield
}

// -----

// expected-error @below {{`init`: expected 2 region arguments, got: 1}}
omp.private {type = private} @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
}

// -----

// expected-error @below {{`init`: expected 2 region arguments, got: 0}}
omp.private {type = private} @d : i32 init {
  omp.yield
}

// -----

omp.private {type = private} @d : i32 init {
^bb0(%a: i32, %b: i32):
  // expected-error @below {{Invalid yielded value. Expected type: 'i32', got: None}}
  omp.yield
}

// -----

omp.private {type = private} @d : i32 init {
^bb0(%a: i32, %b: i32):
  // expected-error @below {{Invalid yielded value. Expected type: 'i32', got: 'i32', 'i32'}}
  omp.yield(%a, %b : i32, i32)
}

// -----

omp.private {type = private} @d : i32 init {
^bb0(%a: i32, %b: i32):
  // expected-error @below {{expected exit block terminator to be an `omp.yield` op.}}
  omp.terminator
}

// -----

omp.private {type = private} @d : i32 init {
^bb0(%a: i32, %b: i32):
  // expected-error @below {{expected exit block terminator to be an `omp.yield` op.}}
  "demo.exit"() : () -> ()
}

// -----

omp.private {type = private} @d : i32 dealloc {
^bb0(%a: i32):
  // expected-error @below {{Did not expect any values to be yielded.}}
  omp.yield(%a : i32)
}

// -----

// expected-error @below {{`dealloc`: expected 1 region arguments, got: 2}}
omp.private {type = private} @d : i32 dealloc {
^bb0(%a: i32, %b: i32):
  omp.yield
}

// -----

// expected-error @below {{`private` clauses do not require a `copy` region.}}
omp.private {type = private} @d : i32 copy {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
}

// -----

// expected-error @below {{`firstprivate` clauses require at least a `copy` region.}}
omp.private {type = firstprivate} @d : i32

// -----

// expected-error @below {{`copy`: expected 2 region arguments, got: 1}}
omp.private {type = firstprivate} @d : i32 copy {
^bb0(%a: i32):
  omp.yield(%a : i32)
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{failed to lookup privatizer op with symbol: '@nothing'}}
omp.parallel private(@nothing %x -> %a : memref<i32>) {
  omp.terminator
}

// -----

omp.private {type = firstprivate} @copied : i32 copy {
^bb0(%a: memref<i32>, %b: memref<i32>):
  omp.yield(%b : memref<i32>)
}
%f = "demo.value"() : () -> memref<f32>
// expected-error @below {{type mismatch between a firstprivate variable and its privatizer op, var type: 'memref<f32>' vs. privatizer op type: 'memref<i32>'}}
omp.parallel private(@copied %f -> %a : memref<f32>) {
  omp.terminator
}

// -----

omp.private {type = private} @fresh : i32
%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{custom op 'omp.parallel' invalid `private` format}}
// expected-error @below {{expected ':'}}
omp.parallel private(@fresh %x -> %a [map_idx=0] : memref<i32>) {
  omp.terminator
}

// -----

omp.private {type = private} @fresh : i32
%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{custom op 'omp.parallel' invalid `private` format}}
// expected-error @below {{expected attribute value}}
omp.parallel private(byref @fresh %x -> %a : memref<i32>) {
  omp.terminator
}

// -----

omp.private {type = private} @fresh : i32
// expected-error @below {{inconsistent number of private variables and privatizer op symbols, private vars: 0 vs. privatizer op symbols: 1}}
omp.parallel {
  omp.terminator
} {private_syms = [@fresh]}

// -----

%x = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{Cannot find privatizer '@nothing'}}
omp.simd private(@nothing %x -> %a : memref<i32>) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

omp.private {type = firstprivate} @copied : i32 copy {
^bb0(%a: memref<i32>, %b: memref<i32>):
  omp.yield(%b : memref<i32>)
}
%x = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{FIRSTPRIVATE cannot be used with SIMD}}
omp.simd private(@copied %x -> %a : memref<i32>) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{custom op 'omp.single' invalid `map_entries` format}}
omp.single map_entries(%x -> %a : memref<i32>) {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{custom op 'omp.single' invalid `use_device_addr` format}}
omp.single use_device_ptr(%x -> %a : memref<i32>) {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{custom op 'omp.single' invalid `use_device_addr` format}}
omp.single use_device_addr(%x -> %a : memref<i32>) {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{custom op 'omp.single' invalid `has_device_addr` format}}
omp.single has_device_addr(%x -> %a : memref<i32>) {
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{expected '->'}}
omp.parallel allocate(%n : i32) {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{expected equal sizes for allocate and allocator variables}}
"omp.parallel"(%x) <{operandSegmentSizes = array<i32: 1, 0, 0, 0, 0, 0>}> ({
  omp.terminator
}) : (memref<i32>) -> ()

// -----

%x = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{expected equal sizes for allocate and allocator variables}}
"omp.distribute"(%x) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>}> ({
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}) : (memref<i32>) -> ()

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{'omp.single' op expected symbol reference @nothing to point to a copy function}}
omp.single copyprivate(%x -> @nothing : memref<i32>) {
  omp.terminator
}

// -----

// expected-error @below {{'omp.single' op inconsistent number of copyprivate vars (= 0) and functions (= 1), both must be equal}}
omp.single {
  omp.terminator
} {copyprivate_syms = [@copy]}

// -----

// expected-error @below {{'omp.sections' op expected omp.section op or terminator op inside region}}
omp.sections {
  omp.barrier
  omp.terminator
}

// -----

omp.declare_reduction @add : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
}
%x = "demo.value"() : () -> memref<i32>
omp.sections reduction(@add %x -> %a : memref<i32>) {
  // expected-error @below {{'omp.section' op expected at least 1 entry block argument(s)}}
  omp.section {
    omp.terminator
  }
  omp.terminator
}

// -----

// expected-error @below {{'omp.section' op expects parent op 'omp.sections'}}
omp.section {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{ALIGN value : 12 must be power of 2}}
omp.allocate_dir(%x : memref<i32>) align(12)
