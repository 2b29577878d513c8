// DIALECTS: omp

// expected-error @below {{custom op 'omp.declare_reduction' expected 'init'}}
omp.declare_reduction @d : i32 combiner {}

// -----

// expected-error @below {{custom op 'omp.declare_reduction' expected 'combiner'}}
omp.declare_reduction @d : i32 init {} cleanup {}

// -----

// expected-error @below {{'omp.declare_reduction' op expects non-empty initializer region}}
omp.declare_reduction @d : i32 init {} combiner {}

// -----

// expected-error @below {{'omp.declare_reduction' op expects alloc region to yield a value of the reduction type}}
omp.declare_reduction @d : i32 alloc {
  omp.yield
} init {} combiner {}

// -----

// expected-error @below {{'omp.declare_reduction' op expects alloc region to yield a value of the reduction type}}
omp.declare_reduction @d : i32 alloc {
^bb0(%a: f32):
  omp.yield(%a : f32)
} init {} combiner {}

// -----

// expected-error @below {{'omp.declare_reduction' op region #0 ('allocRegion') failed to verify constraint: region with at most 1 blocks}}
omp.declare_reduction @d : i32 alloc {
  "demo.jump"()[^bb1] : () -> ()
^bb1:
  omp.yield
} init {} combiner {}

// -----

// expected-error @below {{'omp.declare_reduction' op expects two arguments to the initializer region when an allocation region is used}}
omp.declare_reduction @d : i32 alloc {
^bb0(%a: i32):
  omp.yield(%a : i32)
} init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {}

// -----

// expected-error @below {{'omp.declare_reduction' op expects one argument to the initializer region when no allocation region is used}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
} combiner {}

// -----

// expected-error @below {{'omp.declare_reduction' op expects one or two arguments to the initializer region}}
omp.declare_reduction @d : i32 init {
  omp.yield
} combiner {}

// -----

// expected-error @below {{'omp.declare_reduction' op expects initializer region argument to match the reduction type}}
omp.declare_reduction @d : i32 init {
^bb0(%a: f32):
  omp.yield
} combiner {}

// -----

// expected-error @below {{'omp.declare_reduction' op expects initializer region argument to match the reduction type}}
omp.declare_reduction @d : i32 alloc {
^bb0(%a: i32):
  omp.yield(%a : i32)
} init {
^bb0(%a: i32, %b: f32):
  omp.yield(%a : i32)
} combiner {}

// -----

// expected-error @below {{'omp.declare_reduction' op expects initializer region to yield a value of the reduction type}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a, %a : i32, i32)
} combiner {}

// -----

// expected-error @below {{'omp.declare_reduction' op expects initializer region to yield a value of the reduction type}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  "demo.jump"()[^bb1] : () -> ()
^bb1:
  omp.yield
} combiner {}

// -----

// expected-error @below {{'omp.declare_reduction' op expects non-empty reduction region}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {}

// -----

// expected-error @below {{'omp.declare_reduction' op expects reduction region with two arguments of the reduction type}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32):
  omp.yield(%a : i32)
}

// -----

// expected-error @below {{'omp.declare_reduction' op expects reduction region with two arguments of the reduction type}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i64):
  omp.yield(%a : i32)
}

// -----

// expected-error @below {{'omp.declare_reduction' op expects reduction region to yield a value of the reduction type}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield
}

// -----

// expected-error @below {{'omp.declare_reduction' op expects atomic reduction region with two arguments of the same type}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
} atomic {
^bb0(%a: memref<i32>):
  omp.yield
}

// -----

// expected-error @below {{'omp.declare_reduction' op expects atomic reduction region with two arguments of the same type}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
} atomic {
^bb0(%a: memref<i32>, %b: memref<1xi32>):
  omp.yield
}

// -----

// expected-error @below {{'omp.declare_reduction' op expects atomic reduction region arguments to be accumulators containing the reduction type}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
} atomic {
^bb0(%a: i32, %b: i32):
  omp.yield
}

// -----

// expected-error @below {{'omp.declare_reduction' op expects atomic reduction region arguments to be accumulators containing the reduction type}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
} atomic {
^bb0(%a: memref<f32>, %b: memref<f32>):
  omp.yield
}

// -----

// expected-error @below {{'omp.declare_reduction' op expects atomic reduction region arguments to be accumulators containing the reduction type}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
} atomic {
^bb0(%a: memref<*xi32>, %b: memref<*xi32>):
  omp.yield
}

// -----

// expected-error @below {{'omp.declare_reduction' op expects cleanup region with one argument of the reduction type}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
} cleanup {
  omp.yield
}

// -----

// expected-error @below {{'omp.declare_reduction' op expects cleanup region with one argument of the reduction type}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
} cleanup {
^bb0(%a: f32):
  omp.yield
}

// -----

// expected-error @below {{'omp.declare_reduction' op expects cleanup region with one argument of the reduction type}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
} atomic {
^bb0(%a: memref<i32>, %b: memref<i32>):
  omp.yield
} cleanup {
^bb0(%a: i32, %b: i32):
  omp.yield
}

// -----

%n = "demo.value"() : () -> i32
// expected-note @below {{required by region isolation constraints}}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  // expected-error @below {{'omp.yield' op using value defined outside the region}}
  omp.yield(%n : i32)
} combiner {}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{'omp.parallel' op expected symbol reference @nothing to point to a reduction declaration}}
omp.parallel reduction(@nothing %x -> %a : memref<i32>) {
  omp.terminator
}

// -----

omp.critical.declare @lock
%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{'omp.parallel' op expected symbol reference @lock to point to a reduction declaration}}
omp.parallel reduction(@lock %x -> %a : memref<i32>) {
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
// expected-error @below {{'omp.parallel' op accumulator variable used more than once}}
omp.parallel reduction(@add %x -> %a, byref @add %x -> %b : memref<i32>, memref<i32>) {
  omp.terminator
}

// -----

omp.declare_reduction @atomic_add : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
} atomic {
^bb0(%a: memref<i32>, %b: memref<i32>):
  omp.yield
}
%f = "demo.value"() : () -> memref<f32>
// expected-error @below {{'omp.teams' op expected accumulator ('memref<f32>') to be the same type as reduction declaration ('memref<i32>')}}
omp.teams reduction(@atomic_add %f -> %a : memref<f32>) {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{'omp.taskgroup' op expected symbol reference @nothing to point to a reduction declaration}}
omp.taskgroup task_reduction(@nothing %x -> %a : memref<i32>) {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{'omp.task' op expected symbol reference @nothing to point to a reduction declaration}}
omp.task in_reduction(@nothing %x -> %a : memref<i32>) {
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
// expected-error @below {{custom op 'omp.parallel' invalid `reduction` format}}
omp.parallel reduction(mod: slow, @add %x -> %a : memref<i32>) {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{custom op 'omp.parallel' invalid `reduction` format}}
// expected-error @below {{expected attribute value}}
omp.parallel reduction(%x -> %a : memref<i32>) {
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
%y = "demo.value"() : () -> memref<i32>
// expected-error @below {{custom op 'omp.parallel' invalid `reduction` format}}
omp.parallel reduction(@add %x -> %a, @add %y -> %b : memref<i32>) {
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
// expected-error @below {{custom op 'omp.parallel' invalid `reduction` format}}
// expected-error @below {{expected '->'}}
omp.parallel reduction(@add %x : memref<i32>) {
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
omp.private {type = private} @fresh : i32
%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
// expected-error @below {{expected '{' to begin a region}}
omp.parallel reduction(@add %x -> %a : memref<i32>) private(@fresh %y -> %b : memref<i32>) {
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
// expected-error @below {{custom op 'omp.single' invalid `reduction` format}}
omp.single reduction(@add %x -> %a : memref<i32>) {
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
// expected-error @below {{custom op 'omp.task' invalid `in_reduction` format}}
// expected-error @below {{expected attribute value}}
omp.task in_reduction(mod: task, @add %x -> %a : memref<i32>) {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{'omp.parallel' op expected as many reduction symbol references as reduction variables}}
"omp.parallel"(%x) <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 1>}> ({
^bb0(%a: memref<i32>):
  omp.terminator
}) : (memref<i32>) -> ()

// -----

omp.declare_reduction @add : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
}
%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{'omp.parallel' op expected at least 1 entry block argument(s)}}
"omp.parallel"(%x) <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 1>, reduction_syms = [@add]}> ({
  omp.terminator
}) : (memref<i32>) -> ()

// -----

omp.declare_reduction @add : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
}
%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{expected as many reduction variable by reference attributes as reduction variables}}
"omp.parallel"(%x) <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 1>, reduction_byref = array<i1: true, true>, reduction_syms = [@add]}> ({
^bb0(%a: memref<i32>):
  omp.terminator
}) : (memref<i32>) -> ()

// -----

omp.declare_reduction @add : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
}
// expected-error @below {{'omp.parallel' op unexpected reduction symbol references}}
omp.parallel {
  omp.terminator
} {reduction_syms = [@add]}
