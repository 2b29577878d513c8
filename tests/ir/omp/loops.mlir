// DIALECTS: omp

%n = "demo.value"() : () -> i32
omp.wsloop schedule(static, simd) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}
omp.wsloop schedule(dynamic = %n : i32, nonmonotonic) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}
omp.wsloop schedule(runtime, monotonic, simd) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}
// PRINTS: schedule(static, none, simd)
// PRINTS: schedule(dynamic = %0 : i32, nonmonotonic)
// PRINTS: schedule(runtime, monotonic, simd)

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
%k = "demo.value"() : () -> i32
omp.wsloop linear(%x = %n : memref<i32>, %y = %k : memref<i32>) order(unconstrained:concurrent) {
  omp.loop_nest (%iv, %jv) : i32 = (%n, %n) to (%k, %k) inclusive step (%n, %n) collapse(2) tiles(2, 3) {
    omp.yield
  }
} {linear_var_types = [i32, i32]}
// PRINTS: (%arg0, %arg1) : i32 = (%2, %2) to (%3, %3) inclusive step (%2, %2) collapse(2) tiles(2, 3) {

// -----

omp.private {type = private} @fresh : i32
%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
omp.simd simdlen(4) safelen(8) nontemporal(%x : memref<i32>) aligned(%x : memref<i32> -> 8, %y : memref<i32> -> 16) private(@fresh %x -> %a : memref<i32>) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) collapse(1) {
    omp.ordered.region par_level_simd {
      omp.terminator
    }
    omp.yield
  }
}
// PRINTS: aligned(%0 : memref<i32> -> 8 : i64, %1 : memref<i32> -> 16 : i64)

// -----

%n = "demo.value"() : () -> i32
omp.parallel {
  omp.distribute dist_schedule_static dist_schedule_chunk_size(%n : i32) {
    omp.wsloop {
      omp.simd {
        omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
          omp.yield
        }
      } {omp.composite}
    } {omp.composite}
  } {omp.composite}
  omp.terminator
} {omp.composite}

// -----

%n = "demo.value"() : () -> i32
omp.taskloop grainsize(strict, %n : i32) {
  omp.simd {
    omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
      omp.yield
    }
  } {omp.composite}
} {omp.composite}
omp.taskloop nogroup num_tasks(%n : i32) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.cancellation_point cancellation_construct_type(taskgroup)
    omp.yield
  }
}
omp.loop bind(teams) order(concurrent) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.yield
  }
}
// PRINTS: grainsize(strict, %0: i32)
// PRINTS: num_tasks(%0: i32)

// -----

%n = "demo.value"() : () -> i32
%l = "demo.value"() : () -> i64
omp.wsloop ordered(1) {
  omp.loop_nest (%iv) : i32 = (%n) to (%n) step (%n) {
    omp.ordered depend_type(dependsource) depend_vec(%l : i64) {doacross_num_loops = 1 : i64}
    omp.yield
  }
}
omp.ordered.region {
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
%a = omp.new_cli
%b = omp.new_cli
%d = omp.new_cli
%e = omp.new_cli
%g = omp.new_cli
%h = omp.new_cli
%j = omp.new_cli
omp.canonical_loop(%a) %iv : i32 in range(%n) {
  omp.canonical_loop(%b) %jv : i32 in range(%n) {
    omp.terminator
  }
  omp.terminator
}
omp.tile (%d, %e, %g, %h) <- (%a, %b) sizes(%n, %n : i32, i32)
omp.unroll_heuristic(%d) -> ()
// PRINTS: %cli = omp.new_cli
// PRINTS: omp.tile (%grid1, %grid2, %intratile1, %intratile2) <- (%canonloop, %canonloop_d1)

// -----

// A loop's name says how to find it.
%n = "demo.value"() : () -> i32
omp.canonical_loop %iv : i32 in range(%n) {
  omp.canonical_loop %jv : i32 in range(%n) {
    omp.terminator
  }
  omp.parallel {
    omp.canonical_loop %jv : i32 in range(%n) {
      omp.canonical_loop %kv : i32 in range(%n) {
        omp.terminator
      }
      omp.terminator
    }
    omp.terminator
  }
  omp.terminator
}
"demo.two"() ({}, {
  omp.canonical_loop %iv : i32 in range(%n) {
    omp.terminator
  }
}) : () -> ()
// PRINTS: %iv_s0 :
// PRINTS: %iv_s0_s0 :
// PRINTS: %iv_s0_s1_s0 :
// PRINTS: %iv_s0_s1_d1 :
// PRINTS: %iv_s1_r1 :
