// DIALECTS: omp

// expected-error @below {{'omp.critical' op expected symbol reference @nothing to point to a critical declaration}}
omp.critical(@nothing) {
  omp.terminator
}

// -----

// expected-error @below {{'omp.critical.declare' op the hints omp_sync_hint_uncontended and omp_sync_hint_contended cannot be combined}}
omp.critical.declare @d hint(contended, uncontended)

// -----

// expected-error @below {{'omp.critical.declare' op the hints omp_sync_hint_nonspeculative and omp_sync_hint_speculative cannot be combined.}}
omp.critical.declare @d hint(speculative, nonspeculative)

// -----

// expected-error @below {{custom op 'omp.critical.declare' eager is not a valid hint}}
omp.critical.declare @d hint(eager)

// -----

// expected-error @below {{expected ')'}}
omp.critical.declare @d hint(none, contended)

// -----

// expected-error @below {{custom op 'omp.critical.declare' expected valid keyword}}
omp.critical.declare @d hint(3)

// -----

%l = "demo.value"() : () -> i64
// expected-error @below {{'omp.ordered' op must be nested inside of a loop}}
omp.ordered depend_type(dependsource) depend_vec(%l : i64) {doacross_num_loops = 1 : i64}

// -----

%n = "demo.value"() : () -> i32
omp.wsloop {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    // expected-error @below {{'omp.ordered.region' op the enclosing worksharing-loop region must have an ordered clause}}
    omp.ordered.region {
      omp.terminator
    }
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
omp.wsloop ordered(1) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    // expected-error @below {{'omp.ordered.region' op the enclosing loop's ordered clause must not have a parameter present}}
    omp.ordered.region {
      omp.terminator
    }
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
omp.wsloop ordered(0) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    // expected-error @below {{'omp.ordered' op the enclosing loop's ordered clause must have a parameter present}}
    omp.ordered depend_type(dependsink) {doacross_num_loops = 1 : i64}
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
omp.wsloop ordered(2) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    // expected-error @below {{'omp.ordered' op number of variables in depend clause does not match number of iteration variables in the doacross loop}}
    omp.ordered depend_type(dependsink) {doacross_num_loops = 1 : i64}
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
omp.wsloop ordered(2) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    // expected-error @below {{'omp.ordered' op number of variables in depend clause does not match number of iteration variables in the doacross loop}}
    omp.ordered depend_type(dependsink)
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
omp.simd {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    // expected-error @below {{'omp.ordered' op number of variables in depend clause does not match number of iteration variables in the doacross loop}}
    omp.ordered depend_type(dependsink) {doacross_num_loops = 1 : i64}
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
omp.taskloop {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    // expected-error @below {{'omp.ordered.region' op must be nested inside of a worksharing, simd or worksharing simd loop}}
    omp.ordered.region {
      omp.terminator
    }
    omp.yield
  }
}

// -----

// expected-error @below {{'omp.cancel' op Orphaned cancel construct}}
omp.cancel cancellation_construct_type(parallel)

// -----

// expected-error @below {{'omp.cancellation_point' op Orphaned cancellation point}}
omp.cancellation_point cancellation_construct_type(loop)

// -----

// expected-error @below {{custom op 'omp.cancel' invalid clause value: 'everything'}}
omp.cancel cancellation_construct_type(everything)

// -----

omp.task {
  // expected-error @below {{'omp.cancel' op cancel parallel must appear inside a parallel region}}
  omp.cancel cancellation_construct_type(parallel)
  omp.terminator
}

// -----

omp.parallel {
  // expected-error @below {{'omp.cancel' op cancel loop must appear inside a worksharing-loop region}}
  omp.cancel cancellation_construct_type(loop)
  omp.terminator
}

// -----

omp.parallel {
  // expected-error @below {{'omp.cancel' op cancel sections must appear inside a sections region}}
  omp.cancel cancellation_construct_type(sections)
  omp.terminator
}

// -----

omp.parallel {
  // expected-error @below {{'omp.cancel' op cancel taskgroup must appear inside a task region}}
  omp.cancel cancellation_construct_type(taskgroup)
  omp.terminator
}

// -----

omp.task {
  // expected-error @below {{'omp.cancellation_point' op cancellation point parallel must appear inside a parallel region}}
  omp.cancellation_point cancellation_construct_type(parallel)
  omp.terminator
}

// -----

omp.parallel {
  // expected-error @below {{'omp.cancellation_point' op cancellation point loop must appear inside a worksharing-loop region}}
  omp.cancellation_point cancellation_construct_type(loop)
  omp.terminator
}

// -----

omp.parallel {
  // expected-error @below {{'omp.cancellation_point' op cancellation point sections must appear inside a sections region}}
  omp.cancellation_point cancellation_construct_type(sections)
  omp.terminator
}

// -----

omp.parallel {
  // expected-error @below {{'omp.cancellation_point' op cancellation point taskgroup must appear inside a task region}}
  omp.cancellation_point cancellation_construct_type(taskgroup)
  omp.terminator
}

// -----

omp.sections {
  omp.section {
    // expected-error @below {{'omp.cancel' op cancel loop must appear inside a worksharing-loop region}}
    omp.cancel cancellation_construct_type(loop)
    omp.terminator
  }
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
omp.wsloop nowait {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    // expected-error @below {{A worksharing construct that is canceled must not have a nowait clause}}
    omp.cancel cancellation_construct_type(loop)
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
omp.wsloop ordered(0) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    // expected-error @below {{A worksharing construct that is canceled must not have an ordered clause}}
    omp.cancel cancellation_construct_type(loop)
    omp.yield
  }
}

// -----

omp.sections nowait {
  omp.section {
    // expected-error @below {{A sections construct that is canceled must not have a nowait clause}}
    omp.cancel cancellation_construct_type(sections)
    omp.terminator
  }
  omp.terminator
}

// -----

// expected-error @below {{'omp.task' op unexpected depend values}}
omp.task {
  omp.terminator
} {depend_kinds = [#omp<clause_task_depend(taskdependin)>]}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{'omp.target_update' op expected as many depend values as depend variables}}
"omp.target_update"(%x) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>}> : (memref<i32>) -> ()

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{read and write must not be to the same location for atomic reads}}
omp.atomic.read %x = %x : memref<i32>, memref<i32>, i32

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
// expected-error @below {{memory-order must not be acq_rel or release for atomic reads}}
omp.atomic.read %y = %x memory_order(release) : memref<i32>, memref<i32>, i32

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
// expected-error @below {{memory-order must not be acq_rel or release for atomic reads}}
omp.atomic.read %y = %x memory_order(acq_rel) : memref<i32>, memref<i32>, i32

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
// expected-error @below {{custom op 'omp.atomic.read' invalid clause value: 'eventually'}}
omp.atomic.read %y = %x memory_order(eventually) : memref<i32>, memref<i32>, i32

// -----

%x = "demo.value"() : () -> memref<i32>
%r = "demo.value"() : () -> f32
// expected-error @below {{address must dereference to value type}}
omp.atomic.write %x = %r : memref<i32>, f32

// -----

%x = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{memory-order must not be acq_rel or acquire for atomic writes}}
omp.atomic.write %x = %n memory_order(acquire) : memref<i32>, i32

// -----

%x = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.atomic.write' op the hints omp_sync_hint_uncontended and omp_sync_hint_contended cannot be combined}}
omp.atomic.write %x = %n hint(contended, uncontended) : memref<i32>, i32

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{memory-order must not be acq_rel or acquire for atomic updates}}
omp.atomic.update memory_order(acq_rel) %x : memref<i32> {
^bb0(%a: i32):
  omp.yield(%a : i32)
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{the region must accept exactly one argument}}
omp.atomic.update %x : memref<i32> {
  omp.yield
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{the type of the operand must be a pointer type whose element type is the same as that of the region argument}}
omp.atomic.update %x : memref<i32> {
^bb0(%a: f32):
  omp.yield(%a : f32)
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{only updated value must be returned}}
omp.atomic.update %x : memref<i32> {
^bb0(%a: i32):
  omp.yield
}

// -----

%x = "demo.value"() : () -> memref<i32>
%r = "demo.value"() : () -> f32
// expected-error @below {{input and yielded value must have the same type}}
omp.atomic.update %x : memref<i32> {
^bb0(%a: i32):
  omp.yield(%r : f32)
}

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
// expected-error @below {{expected three operations in atomic.capture region (one terminator, and two atomic ops)}}
omp.atomic.capture {
  omp.atomic.read %y = %x : memref<i32>, memref<i32>, i32
}

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
omp.atomic.capture {
  // expected-error @below {{invalid sequence of operations in the capture region}}
  omp.atomic.read %y = %x : memref<i32>, memref<i32>, i32
  omp.atomic.read %y = %x : memref<i32>, memref<i32>, i32
}

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
omp.atomic.capture {
  // expected-error @below {{invalid sequence of operations in the capture region}}
  omp.atomic.write %x = %n : memref<i32>, i32
  omp.atomic.read %y = %x : memref<i32>, memref<i32>, i32
}

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
omp.atomic.capture {
  // expected-error @below {{updated variable in atomic.update must be captured in second operation}}
  omp.atomic.update %y : memref<i32> {
  ^bb0(%a: i32):
    omp.yield(%a : i32)
  }
  omp.atomic.read %y = %x : memref<i32>, memref<i32>, i32
}

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
omp.atomic.capture {
  // expected-error @below {{captured variable in atomic.read must be updated in second operation}}
  omp.atomic.read %y = %x : memref<i32>, memref<i32>, i32
  omp.atomic.update %y : memref<i32> {
  ^bb0(%a: i32):
    omp.yield(%a : i32)
  }
}

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
omp.atomic.capture {
  // expected-error @below {{captured variable in atomic.read must be updated in second operation}}
  omp.atomic.read %y = %x : memref<i32>, memref<i32>, i32
  omp.atomic.write %y = %n : memref<i32>, i32
}

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.atomic.capture' op operations inside capture region must not have hint clause}}
omp.atomic.capture {
  omp.atomic.read %y = %x : memref<i32>, memref<i32>, i32
  omp.atomic.write %x = %n hint(contended) : memref<i32>, i32
}

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.atomic.capture' op operations inside capture region must not have hint clause}}
omp.atomic.capture {
  omp.atomic.read %y = %x : memref<i32>, memref<i32>, i32
  omp.atomic.write %x = %n hint(none) : memref<i32>, i32
}

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.atomic.capture' op operations inside capture region must not have memory_order clause}}
omp.atomic.capture {
  omp.atomic.read %y = %x : memref<i32>, memref<i32>, i32
  omp.atomic.write %x = %n memory_order(relaxed) : memref<i32>, i32
}
