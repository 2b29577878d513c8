// DIALECTS: omp

omp.private {type = private} @fresh : i32
omp.private {type = firstprivate} @copied : i32 copy {
^bb0(%a: memref<i32>, %b: memref<i32>):
  omp.yield(%b : memref<i32>)
}
%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
%c = "demo.value"() : () -> i1
omp.parallel proc_bind(spread) num_threads(%n : i32) if(%c) allocate(%n : i32 -> %x : memref<i32>) private(@fresh %x -> %a, @copied %y -> %b : memref<i32>, memref<i32>) private_barrier {
  omp.terminator
}
// PRINTS: omp.parallel allocate(%2 : i32 -> %0 : memref<i32>) if(%3) num_threads(%2 : i32) proc_bind(spread) private(
// PRINTS: memref<i32>) private_barrier {

// -----

%n = "demo.value"() : () -> i32
omp.teams num_teams( to %n : i32) {
  omp.workdistribute {
    omp.terminator
  }
  omp.terminator
}
omp.teams thread_limit(%n : i32) num_teams(%n : i32 to %n : i32) {
  omp.terminator
}
// PRINTS: num_teams( to %0 : i32)

// -----

omp.declare_reduction @add : i32 init {
^bb0(%a: i32):
  omp.yield(%a : i32)
} combiner {
^bb0(%a: i32, %b: i32):
  omp.yield(%a : i32)
}
%x = "demo.value"() : () -> memref<i32>
omp.sections nowait reduction(@add %x -> %a : memref<i32>) {
  omp.section {
  ^bb0(%b: memref<i32>):
    omp.terminator
  }
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
omp.private {type = private} @own : i32
omp.single private(@own %x -> %a : memref<i32>) {
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
omp.masked filter(%n : i32) {
  omp.terminator
}
omp.master {
  omp.terminator
}
omp.workshare nowait {
  omp.workshare.loop_wrapper {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
%c = "demo.value"() : () -> i1
omp.task untied mergeable final(%c) priority(%n : i32) detach(%y : memref<i32>) depend(taskdependin -> %x : memref<i32>, taskdependmutexinoutset -> %y : memref<i32>) {
  omp.taskyield
  omp.cancel cancellation_construct_type(taskgroup) if(%c)
  omp.terminator
}
omp.taskwait nowait
// PRINTS: depend(taskdependin -> %0 : memref<i32>, taskdependmutexinoutset -> %1 : memref<i32>)

// -----

%x = "demo.value"() : () -> memref<i32>
%l = "demo.value"() : () -> i64
%a = omp.threadprivate %x : memref<i32> -> memref<i32>
omp.flush
omp.flush(%a : memref<i32>)
omp.barrier
omp.allocate_dir(%a : memref<i32>) allocator(%l) align(16)

// -----

omp.private {type = firstprivate} @d : i32 init {
^bb0(%a: memref<i32>, %b: memref<i32>):
  omp.yield(%b : memref<i32>)
} copy {
^bb0(%a: memref<i32>, %b: memref<i32>):
  omp.yield(%b : memref<i32>)
} dealloc {
^bb0(%a: memref<i32>):
  omp.yield
}

// -----

omp.critical.declare @b hint(speculative, contended)
omp.critical(@b) {
  omp.terminator
}
omp.critical {
  omp.terminator
}
// PRINTS: @b hint(contended, speculative)

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
omp.atomic.capture memory_order(seq_cst) hint(uncontended) {
  omp.atomic.update %x : memref<i32> {
  ^bb0(%a: i32):
    omp.yield(%a : i32)
  } {atomic_control = #omp.atomic_control<remote_memory = true>}
  omp.atomic.read %y = %x : memref<i32>, memref<i32>, i32
}
omp.atomic.write %x = %n memory_order(release) : memref<i32>, i32
// PRINTS: omp.atomic.capture hint(uncontended) memory_order(seq_cst) {

// -----

module attributes {omp.flags = #omp.flags<debug_kind = 1, no_gpu_lib = true>, omp.requires = #omp<clause_requires reverse_offload|unified_address>, omp.version = #omp.version<version = 52>} {
  "demo.global"() {omp.declare_target = #omp.declaretarget<device_type = (nohost), capture_clause = (enter), automap = true>} : () -> ()
}
