// DIALECTS: omp

%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(from, to, present, always) capture(ByRef) -> memref<i32>
%o = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(exit_release_or_enter_alloc) capture(ByRef) -> memref<i32>
// PRINTS: map_clauses(always, present, tofrom)
// PRINTS: map_clauses(none)

// -----

%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(storage, from, always, delete, return_param, private, literal, implicit, close, present, ompx_hold, attach, attach_always, attach_none, attach_auto, ref_ptr, ref_ptee, ref_ptr_ptee, is_device_ptr) capture(ByRef) -> memref<i32>

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
%i = "demo.value"() : () -> index
omp.declare_mapper @d : i32 {
^bb0(%a: memref<i32>):
  %b = omp.map.info var_ptr(%a : memref<i32>, i32) map_clauses(to) capture(ByCopy) -> memref<i32>
  omp.declare_mapper.info map_entries(%b : memref<i32>)
}
%b = omp.map.bounds extent(%i : index) stride(%i : index) {stride_in_bytes = true}
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(to) capture(ByRef) -> memref<i32>
%o = omp.map.info var_ptr(%y : memref<i32>, i32) map_clauses(to) capture(ByRef) bounds(%b) mapper(@d) members(%m, %m : [0, -1], [2] : memref<i32>, memref<i32>) -> memref<i32> {name = "y", partial_map = true}
// PRINTS: members(%4, %4 : [0, -1], [2] : memref<i32>, memref<i32>)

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
%n = "demo.value"() : () -> i32
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(to) capture(ByRef) -> memref<i32>
omp.target nowait has_device_addr(%m -> %a : memref<i32>) host_eval(%n -> %b : i32) in_reduction(byref @add %x -> %d : memref<i32>) map_entries(%m -> %e : memref<i32>) private(@fresh %x -> %g [map_idx=0], @fresh %y -> %h : memref<i32>, memref<i32>) {
  omp.terminator
}
// PRINTS: private(@fresh %0 -> %arg4 [map_idx=0], @fresh %1 -> %arg5 : memref<i32>, memref<i32>)

// -----

%x = "demo.value"() : () -> memref<i32>
%n = "demo.value"() : () -> i32
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(to) capture(ByRef) -> memref<i32>
%o = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(from) capture(ByRef) -> memref<i32>
omp.target_data device(%n : i32) map_entries(%m : memref<i32>) use_device_addr(%m -> %a : memref<i32>) use_device_ptr(%o -> %b : memref<i32>) {
  omp.terminator
}
omp.target_enter_data map_entries(%m : memref<i32>)
omp.target_update map_entries(%m, %m : memref<i32>, memref<i32>)
omp.target_exit_data map_entries(%o : memref<i32>) nowait

// -----

// The host sizes the launch of a kernel that is one loop.
%n = "demo.value"() : () -> i32
omp.target host_eval(%n -> %a : i32) {
  omp.teams num_teams( to %a : i32) thread_limit(%a : i32) {
    omp.parallel num_threads(%a : i32) {
      omp.distribute {
        omp.wsloop {
          omp.loop_nest (%iv) : i32 = (%a) to (%a) step (%a) {
            omp.yield
          }
        } {omp.composite}
      } {omp.composite}
      omp.terminator
    } {omp.composite}
    omp.terminator
  }
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
omp.target host_eval(%n -> %a : i32) {
  omp.teams {
    "demo.jump"()[^bb1] : () -> ()
  ^bb1:
    omp.loop {
      omp.loop_nest (%iv) : i32 = (%a) to (%a) step (%a) {
        omp.yield
      }
    }
    omp.terminator
  }
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
omp.target host_eval(%n -> %a : i32) {
  %b = "demo.value"() : () -> i32
  omp.parallel num_threads(%a : i32) {
    omp.wsloop {
      omp.simd {
        omp.loop_nest (%iv) : i32 = (%b) to (%b) step (%b) {
          omp.yield
        }
      } {omp.composite}
    } {omp.composite}
    omp.terminator
  }
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
%i = "demo.value"() : () -> index
%a = omp.target_allocmem %n : i32, i32
%b = omp.target_allocmem %n : i32, vector<3xi32>(%n, %i : i32, index), %i, %i {uniq_name = "u"}
omp.target_freemem %n, %a : i32, i64
// PRINTS: %0 : i32, vector<3xi32>(%0, %1 : i32, index), %1, %1 {uniq_name = "u"}
