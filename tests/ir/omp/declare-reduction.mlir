// DIALECTS: omp

// Only `init` and `combiner` are required, and an empty region is left out.
omp.declare_reduction @d : i32 alloc {} init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
} atomic {} cleanup {} data_ptr_ptr {}
// PRINTS: omp.declare_reduction @d : i32 init {
// PRINTS: } combiner {

// -----

// Every region, in a reduction by reference.
omp.declare_reduction @d : !demo.ptr attributes {byref_element_type = f64} alloc {
^bb0(%a: !demo.ptr):
  omp.yield(%a : !demo.ptr)
} init {
^bb0(%a: !demo.ptr, %b: !demo.ptr):
  omp.yield(%b : !demo.ptr)
} combiner {
^bb0(%a: !demo.ptr, %b: !demo.ptr):
  omp.yield(%a : !demo.ptr)
} data_ptr_ptr {
^bb0(%a: !demo.ptr):
  omp.yield(%a : !demo.ptr)
}
// PRINTS: attributes {byref_element_type = f64} alloc {
// PRINTS: } data_ptr_ptr {

// -----

// `cleanup` needs no `atomic`.
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
} cleanup {
^bb0(%a: i32):
  omp.yield
}
// PRINTS: } cleanup {

// -----

omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
} atomic {
^bb0(%a: memref<4xi32>, %b: memref<4xi32>):
  omp.yield
} cleanup {
^bb0(%a: i32):
  omp.yield
}
// PRINTS: } atomic {
// PRINTS: } cleanup {

// -----

// A region may have several blocks.
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  "demo.jump"()[^bb1, ^bb2] : () -> ()
^bb1:
  omp.yield(%a : i32)
^bb2:
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%b : i32)
}

// -----

omp.declare_reduction @add : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
}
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
%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
omp.parallel reduction(@add %x -> %a, byref @atomic_add %y -> %b : memref<i32>, memref<i32>) {
  omp.terminator
}
// PRINTS: reduction(@add %0 -> %arg0, byref @atomic_add %1 -> %arg1 : memref<i32>, memref<i32>) {

// -----

// Without an `atomic` region, a variable may have any type.
omp.declare_reduction @add : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
}
%f = "demo.value"() : () -> memref<f32>
omp.teams reduction(@add %f -> %a : memref<f32>) {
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
%n = "demo.value"() : () -> i32
omp.parallel reduction(mod: task, @add %x -> %a : memref<i32>) {
  omp.wsloop reduction(mod: inscan, @add %a -> %b : memref<i32>) {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.scan exclusive(%b : memref<i32>)
      omp.yield
    }
  }
  omp.terminator
}
// PRINTS: reduction(mod: task, @add
// PRINTS: reduction(mod: inscan, @add

// -----

omp.declare_reduction @add : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
}
%x = "demo.value"() : () -> memref<i32>
omp.taskgroup task_reduction(byref @add %x -> %a : memref<i32>) {
  omp.task in_reduction(@add %a -> %b : memref<i32>) {
    omp.terminator
  }
  omp.terminator
}
// PRINTS: task_reduction(byref @add %0 -> %arg0 : memref<i32>)
// PRINTS: in_reduction(@add %arg0 -> %arg1 : memref<i32>)

// -----

// The declaration may come after its use, or be in a nested module.
%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
omp.parallel reduction(@d %x -> %a, @inner::@d %y -> %b : memref<i32>, memref<i32>) {
  omp.terminator
}
omp.declare_reduction @d : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
}
module @inner {
  omp.declare_reduction @d : i32 init {
  ^bb0(%a: i32):
    omp.yield(%a : i32)
  } combiner {
  ^bb0(%a: i32, %b: i32):
    omp.yield(%a : i32)
  }
}
