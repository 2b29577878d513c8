// DIALECTS: omp

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.loop_nest' op expects parent op to be a loop wrapper}}
omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
  omp.yield
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.wsloop' op loop wrapper does not contain exactly one nested op}}
omp.wsloop {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

// expected-error @below {{'omp.wsloop' op loop wrapper does not contain exactly one nested op}}
omp.wsloop {}

// -----

// expected-error @below {{'omp.wsloop' op nested in loop wrapper is not another loop wrapper or `omp.loop_nest`}}
omp.wsloop {
  omp.barrier
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.composite' attribute missing from composite wrapper}}
omp.wsloop {
  omp.simd {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  } {omp.composite}
}

// -----

%n = "demo.value"() : () -> i32
omp.wsloop {
  // expected-error @below {{'omp.composite' attribute missing from composite wrapper}}
  omp.simd {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
} {omp.composite}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.composite' attribute present in non-composite wrapper}}
omp.wsloop {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
} {omp.composite}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.composite' attribute present in non-composite wrapper}}
omp.simd {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
} {omp.composite}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{only supported nested wrapper is 'omp.simd'}}
omp.wsloop {
  omp.distribute {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
} {omp.composite}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{only supported nested wrapper is 'omp.simd'}}
omp.wsloop {
  omp.wsloop {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  } {omp.composite}
} {omp.composite}

// -----

%n = "demo.value"() : () -> i32
omp.distribute {
  // expected-error @below {{'omp.composite' attribute missing from composite wrapper}}
  omp.wsloop {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
} {omp.composite}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.simd' op must wrap an 'omp.loop_nest' directly}}
omp.simd {
  omp.simd {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  } {omp.composite}
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{an 'omp.wsloop' nested wrapper is only allowed when a composite 'omp.parallel' is the direct parent}}
omp.distribute {
  omp.wsloop {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  } {omp.composite}
} {omp.composite}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{only supported nested wrappers are 'omp.simd' and 'omp.wsloop'}}
omp.distribute {
  omp.taskloop {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
} {omp.composite}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.composite' attribute missing from composite wrapper}}
omp.distribute {
  omp.simd {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  } {omp.composite}
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.composite' attribute present in non-composite wrapper}}
omp.distribute {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
} {omp.composite}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.distribute' op chunk size set without dist_schedule_static being present}}
omp.distribute dist_schedule_chunk_size(%n : i32) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{only supported nested wrapper is 'omp.simd'}}
omp.taskloop {
  omp.taskloop {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
} {omp.composite}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.composite' attribute missing from composite wrapper}}
omp.taskloop {
  omp.simd {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  } {omp.composite}
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.composite' attribute present in non-composite wrapper}}
omp.taskloop {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
} {omp.composite}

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
// expected-error @below {{if a reduction clause is present on the taskloop directive, the nogroup clause must not be specified}}
omp.taskloop nogroup reduction(@add %x -> %a : memref<i32>) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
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
// expected-error @below {{the same list item cannot appear in both a reduction and an in_reduction clause}}
omp.taskloop in_reduction(@add %x -> %a : memref<i32>) reduction(@add %x -> %b : memref<i32>) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{the grainsize clause and num_tasks clause are mutually exclusive and may not appear on the same taskloop directive}}
omp.taskloop grainsize(%n : i32) num_tasks(%n : i32) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{custom op 'omp.taskloop' invalid grainsize modifier : 'loose'}}
omp.taskloop grainsize(loose, %n : i32) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{custom op 'omp.taskloop' invalid num_tasks modifier : 'loose'}}
omp.taskloop num_tasks(loose, %n : i32) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{expected ','}}
omp.taskloop grainsize(strict %n : i32) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{custom op 'omp.taskloop' expected num_tasks operand}}
// expected-error @below {{expected SSA operand}}
omp.taskloop num_tasks(strict, ) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{expected ':'}}
omp.taskloop grainsize(%n) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.loop' op expected to be a standalone loop wrapper}}
omp.loop {
  omp.simd {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  } {omp.composite}
}

// -----

%n = "demo.value"() : () -> i32
omp.taskloop {
  // expected-error @below {{'omp.loop' op expected to be a standalone loop wrapper}}
  omp.loop {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
} {omp.composite}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{custom op 'omp.loop' invalid clause value: 'everyone'}}
omp.loop bind(everyone) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.workshare.loop_wrapper' op must be nested in an omp.workshare}}
omp.workshare.loop_wrapper {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
omp.workshare {
  // expected-error @below {{'omp.workshare.loop_wrapper' op expected to be a standalone loop wrapper}}
  omp.workshare.loop_wrapper {
    omp.simd {
      omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
        omp.yield
      }
    } {omp.composite}
  }
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.composite' attribute missing from composite operation}}
omp.parallel {
  omp.distribute {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  omp.terminator
}

// -----

// expected-error @below {{'omp.composite' attribute present in non-composite operation}}
omp.parallel {
  omp.terminator
} {omp.composite}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{multiple 'omp.distribute' nested inside of 'omp.parallel'}}
omp.parallel {
  omp.distribute {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  omp.distribute {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  omp.terminator
} {omp.composite}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{unexpected OpenMP operation inside of composite 'omp.parallel': omp.barrier}}
omp.parallel {
  omp.barrier
  omp.distribute {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  }
  omp.terminator
} {omp.composite}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{custom op 'omp.wsloop'  expected schedule kind}}
omp.wsloop schedule(whenever) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{expected ')'}}
omp.wsloop schedule(auto = %n : i32) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{custom op 'omp.wsloop'  unknown modifier type: eager}}
omp.wsloop schedule(static, eager) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{custom op 'omp.wsloop'  incorrect modifier order}}
omp.wsloop schedule(static, simd, monotonic) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{custom op 'omp.wsloop'  incorrect modifier order}}
omp.wsloop schedule(static, monotonic, nonmonotonic) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{custom op 'omp.wsloop'  incorrect modifier order}}
omp.wsloop schedule(static, simd, simd) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{custom op 'omp.wsloop'  unexpected modifier(s)}}
omp.wsloop schedule(static, monotonic, simd, simd) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{custom op 'omp.wsloop' invalid clause value: 'random'}}
omp.wsloop order(random) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{custom op 'omp.wsloop' invalid clause value: 'random'}}
omp.wsloop order(reproducible:random) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%x = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{Ill-formed type attributes for linear variables}}
omp.wsloop linear(%x = %n : memref<i32>) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
} {linear_var_types = [i32, i32]}

// -----

%x = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{Ill-formed type attributes for linear variables}}
omp.simd linear(%x = %n : memref<i32>) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
} {linear_var_types = []}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.simd' op simdlen clause and safelen clause are both present, but the simdlen value is not less than or equal to safelen value}}
omp.simd simdlen(8) safelen(4) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%x = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.simd' op alignment should be greater than 0}}
omp.simd aligned(%x : memref<i32> -> 0) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%x = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{attribute 'alignments' failed to satisfy constraint: 64-bit integer array attribute}}
omp.simd aligned(%x : memref<i32> -> 8 : i32) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%x = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{attribute 'alignments' failed to satisfy constraint: 64-bit integer array attribute}}
omp.simd aligned(%x : memref<i32> -> "wide") {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%x = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.simd' op aligned variable used more than once}}
omp.simd aligned(%x : memref<i32> -> 8, %x : memref<i32> -> 8) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.simd' op unexpected alignment values attribute}}
omp.simd {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
} {alignments = [8]}

// -----

%x = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.simd' op expected as many alignment values as aligned variables}}
"omp.simd"(%x) <{operandSegmentSizes = array<i32: 1, 0, 0, 0, 0, 0, 0>}> ({
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}) : (memref<i32>) -> ()

// -----

%x = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.simd' op nontemporal variable used more than once}}
omp.simd nontemporal(%x, %x : memref<i32>, memref<i32>) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

omp.simd {
  // expected-error @below {{'omp.loop_nest' op must represent at least one loop}}
  "omp.loop_nest"() ({
    omp.yield
  }) : () -> ()
}

// -----

%n = "demo.value"() : () -> i32
omp.simd {
  // expected-error @below {{'omp.loop_nest' op number of range arguments and IVs do not match}}
  "omp.loop_nest"(%n, %n, %n) ({
    omp.yield
  }) : (i32, i32, i32) -> ()
}

// -----

%n = "demo.value"() : () -> i32
omp.simd {
  // expected-error @below {{'omp.loop_nest' op range argument type does not match corresponding IV type}}
  "omp.loop_nest"(%n, %n, %n) ({
  ^bb0(%iv: i64):
    omp.yield
  }) : (i32, i32, i32) -> ()
}

// -----

%n = "demo.value"() : () -> i32
omp.simd {
  // expected-error @below {{'omp.loop_nest' op collapse value is larger than the number of loops}}
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) collapse(2) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
omp.simd {
  // expected-error @below {{'omp.loop_nest' op too few canonical loops for tile dimensions}}
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) tiles(4, 4) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
omp.simd {
  // expected-error @below {{custom op 'omp.loop_nest' expected 1 operands}}
  omp.loop_nest (%iv) : i32 = (%n, %n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
omp.simd {
  // expected-error @below {{custom op 'omp.loop_nest' expected 2 operands}}
  omp.loop_nest (%iv, %jv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}

// -----

omp.simd {
  // expected-error @below {{'omp.loop_nest' op must represent at least one loop}}
  omp.loop_nest () : i32 = () to () step () {
    omp.yield
  }
}

// -----

%n = "demo.value"() : () -> i32
omp.wsloop {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    // expected-error @below {{Exactly one of EXCLUSIVE or INCLUSIVE clause is expected}}
    omp.scan
    omp.yield
  }
}

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
omp.wsloop {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    // expected-error @below {{Exactly one of EXCLUSIVE or INCLUSIVE clause is expected}}
    omp.scan inclusive(%x : memref<i32>) exclusive(%y : memref<i32>)
    omp.yield
  }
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
omp.wsloop reduction(mod: task, @add %x -> %a : memref<i32>) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    // expected-error @below {{SCAN directive needs to be enclosed within a parent worksharing loop construct or SIMD construct with INSCAN reduction modifier}}
    omp.scan inclusive(%a : memref<i32>)
    omp.yield
  }
}
