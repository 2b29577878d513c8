// DIALECTS: omp

// Segment sizes in the attribute dictionary overrule the format.
%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(to) capture(ByRef) -> memref<i32>
// expected-error @below {{'omp.target_enter_data' op expected as many depend values as depend variables}}
omp.target_enter_data map_entries(%m : memref<i32>) {operandSegmentSizes = array<i32: 1, 0, 0, 0>}

// -----

// There, sizes of the wrong length count for nothing.
%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{'omp.target_update' op operand count (1) does not match with the total size (0) specified in attribute 'operandSegmentSizes'}}
"omp.target_update"(%x) {operandSegmentSizes = array<i32: 1>} : (memref<i32>) -> ()

// -----

omp.parallel {
  // expected-error @below {{expected to be nested inside of omp.target or not nested in any OpenMP dialect operations}}
  omp.teams {
    omp.terminator
  }
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
%l = "demo.value"() : () -> i64
// expected-error @below {{expected num_teams upper bound and lower bound to be the same type}}
omp.teams num_teams(%n : i32 to %l : i64) {
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{expected num_teams upper bound to be defined if the lower bound is defined}}
"omp.teams"(%n) <{operandSegmentSizes = array<i32: 0, 0, 0, 1, 0, 0, 0, 0>}> ({
  omp.terminator
}) : (i32) -> ()

// -----

// expected-error @below {{target containing multiple 'omp.teams' nested ops}}
omp.target {
  omp.teams {
    omp.terminator
  }
  omp.teams {
    omp.terminator
  }
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.target' op host_eval argument illegal use in 'demo.use' operation}}
omp.target host_eval(%n -> %a : i32) {
  "demo.use"(%a) : (i32) -> ()
  omp.terminator
}

// -----

%c = "demo.value"() : () -> i1
// expected-error @below {{'omp.target' op host_eval argument only legal as 'num_teams' and 'thread_limit' in 'omp.teams'}}
omp.target host_eval(%c -> %a : i1) {
  omp.teams if(%a) {
    omp.terminator
  }
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.target' op host_eval argument only legal as 'num_threads' in 'omp.parallel' when representing target SPMD}}
omp.target host_eval(%n -> %a : i32) {
  omp.parallel num_threads(%a : i32) {
    omp.terminator
  }
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.target' op host_eval argument only legal as loop bounds and steps in 'omp.loop_nest' when trip count must be evaluated in the host}}
omp.target host_eval(%n -> %a : i32) {
  omp.wsloop {
    omp.loop_nest (%iv) : i32 = (%a) to (%a) step (%a) {
      omp.yield
    }
  }
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.target' op host_eval argument only legal as loop bounds and steps in 'omp.loop_nest' when trip count must be evaluated in the host}}
omp.target host_eval(%n -> %a : i32) {
  omp.parallel {
    omp.wsloop {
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
// expected-error @below {{'omp.target' op host_eval argument only legal as loop bounds and steps in 'omp.loop_nest' when trip count must be evaluated in the host}}
omp.target host_eval(%n -> %a : i32) {
  omp.teams {
    omp.barrier
    omp.distribute {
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
// expected-error @below {{'omp.target' op host_eval argument only legal as loop bounds and steps in 'omp.loop_nest' when trip count must be evaluated in the host}}
omp.target host_eval(%n -> %a : i32) {
  omp.teams {
    "demo.jump"()[^bb1, ^bb2] : () -> ()
  ^bb1:
    omp.distribute {
      omp.loop_nest (%iv) : i32 = (%a) to (%a) step (%a) {
        omp.yield
      }
    }
    "demo.jump"()[^bb2] : () -> ()
  ^bb2:
    omp.terminator
  }
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.target' op host_eval argument only legal as loop bounds and steps in 'omp.loop_nest' when trip count must be evaluated in the host}}
omp.target host_eval(%n -> %a : i32) {
  omp.teams {
    "demo.jump"()[^bb1] : () -> ()
  ^bb1:
    omp.distribute {
      omp.loop_nest (%iv) : i32 = (%a) to (%a) step (%a) {
        omp.yield
      }
    }
    "demo.jump"()[^bb1, ^bb2] : () -> ()
  ^bb2:
    omp.terminator
  }
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.target' op host_eval argument only legal as 'num_threads' in 'omp.parallel' when representing target SPMD}}
omp.target host_eval(%n -> %a : i32) {
  omp.teams {
    omp.distribute {
      omp.loop_nest (%iv) : i32 = (%a) to (%a) step (%a) {
        omp.parallel num_threads(%a : i32) {
          omp.terminator
        }
        omp.yield
      }
    }
    omp.terminator
  }
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.target' op host_eval argument only legal as 'num_threads' in 'omp.parallel' when representing target SPMD}}
omp.target host_eval(%n -> %a : i32) {
  omp.teams {
    omp.distribute {
      omp.loop_nest (%iv) : i32 = (%a) to (%a) step (%a) {
        omp.parallel num_threads(%a : i32) {
          omp.wsloop {
            omp.loop_nest (%jv) : i32 = (%iv) to (%iv) step (%iv) {
              omp.yield
            }
          }
          omp.terminator
        }
        omp.yield
      }
    }
    omp.terminator
  }
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.target' op host_eval argument only legal as loop bounds and steps in 'omp.loop_nest' when trip count must be evaluated in the host}}
omp.target host_eval(%n -> %a : i32) {
  omp.simd {
    omp.loop_nest (%iv) : i32 = (%a) to (%a) step (%a) {
      omp.yield
    }
  }
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{'omp.target' op 'has_device_addr' arguments must be defined by 'omp.map.info' ops}}
omp.target has_device_addr(%x -> %a : memref<i32>) {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{map argument is not a map entry operation}}
omp.target map_entries(%x -> %a : memref<i32>) {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(delete) capture(ByRef) -> memref<i32>
// expected-error @below {{to, from, tofrom and alloc map types are permitted}}
omp.target map_entries(%m -> %a : memref<i32>) {
  omp.terminator
}

// -----

omp.private {type = private} @fresh : i32
%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{sizes of `private` operand range and `private_maps` attribute mismatch}}
"omp.target"(%x) <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0>,
                   private_maps = array<i64: -1, -1>, private_syms = [@fresh]}> ({
^bb0(%a: memref<i32>):
  omp.terminator
}) : (memref<i32>) -> ()

// -----

"demo.region"() ({
^bb0(%a: memref<i32>):
  // expected-error @below {{missing map operation}}
  omp.target_update map_entries(%a : memref<i32>)
}) : () -> ()

// -----

// expected-error @below {{At least one of map, use_device_ptr_vars, or use_device_addr_vars operand must be present}}
omp.target_data {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{'omp.target_data' op 'use_device_ptr' arguments must be defined by 'omp.map.info' ops}}
omp.target_data use_device_ptr(%x -> %a : memref<i32>) {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{'omp.target_data' op 'use_device_addr' arguments must be defined by 'omp.map.info' ops}}
omp.target_data use_device_addr(%x -> %a : memref<i32>) {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(delete) capture(ByRef) -> memref<i32>
// expected-error @below {{to, from, tofrom and alloc map types are permitted}}
omp.target_data map_entries(%m : memref<i32>) {
  omp.terminator
}

// -----

%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(from) capture(ByRef) -> memref<i32>
// expected-error @below {{to and alloc map types are permitted}}
omp.target_enter_data map_entries(%m : memref<i32>)

// -----

%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(delete) capture(ByRef) -> memref<i32>
// expected-error @below {{to and alloc map types are permitted}}
omp.target_enter_data map_entries(%m : memref<i32>)

// -----

%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(tofrom) capture(ByRef) -> memref<i32>
// expected-error @below {{from, release and delete map types are permitted}}
omp.target_exit_data map_entries(%m : memref<i32>)

// -----

%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(storage) capture(ByRef) -> memref<i32>
// expected-error @below {{at least one of to or from map types must be specified, other map types are not permitted}}
omp.target_update map_entries(%m : memref<i32>)

// -----

%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(to, delete) capture(ByRef) -> memref<i32>
// expected-error @below {{at least one of to or from map types must be specified, other map types are not permitted}}
omp.target_update map_entries(%m : memref<i32>)

// -----

%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(tofrom) capture(ByRef) -> memref<i32>
// expected-error @below {{either to or from map types can be specified, not both}}
omp.target_update map_entries(%m : memref<i32>)

// -----

%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(to) capture(ByRef) -> memref<i32>
%o = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(from) capture(ByRef) -> memref<i32>
// expected-error @below {{either to or from map types can be specified, not both}}
omp.target_update map_entries(%m, %o : memref<i32>, memref<i32>)

// -----

%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(always, to) capture(ByRef) -> memref<i32>
// expected-error @below {{present, mapper and iterator map type modifiers are permitted}}
omp.target_update map_entries(%m : memref<i32>)

// -----

%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(close, to) capture(ByRef) -> memref<i32>
// expected-error @below {{present, mapper and iterator map type modifiers are permitted}}
omp.target_update map_entries(%m : memref<i32>)

// -----

%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(implicit, to) capture(ByRef) -> memref<i32>
// expected-error @below {{present, mapper and iterator map type modifiers are permitted}}
omp.target_update map_entries(%m : memref<i32>)

// -----

%x = "demo.value"() : () -> memref<i32>
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(always, tofrom) capture(ByRef) -> memref<i32>
// expected-error @below {{either to or from map types can be specified, not both}}
omp.target_update map_entries(%m : memref<i32>)

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{custom op 'omp.map.info' expected valid keyword}}
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses() capture(ByRef) -> memref<i32>

// -----

%x = "demo.value"() : () -> memref<i32>
// expected-error @below {{invalid mapper id}}
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(to) capture(ByRef) mapper(@nothing) -> memref<i32>

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
// expected-error @below {{'omp.map.info' op 'members' arguments must be defined by 'omp.map.info' ops}}
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(to) capture(ByRef) members(%y : [0] : memref<i32>) -> memref<i32>

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
// expected-error @below {{custom op 'omp.map.info' expected integer value}}
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(to) capture(ByRef) members(%y : [] : memref<i32>) -> memref<i32>

// -----

%x = "demo.value"() : () -> memref<i32>
%y = "demo.value"() : () -> memref<i32>
// expected-error @below {{expected '['}}
%m = omp.map.info var_ptr(%x : memref<i32>, i32) map_clauses(to) capture(ByRef) members(%y : 0 : memref<i32>) -> memref<i32>

// -----

%i = "demo.value"() : () -> index
// expected-error @below {{expected extent or upperbound.}}
%b = omp.map.bounds lower_bound(%i : index)

// -----

// expected-error @below {{'omp.declare_mapper' op expected terminator to be a DeclareMapperInfoOp}}
omp.declare_mapper @d : i32 {
  omp.terminator
}

// -----

// expected-error @below {{'omp.declare_mapper' op expects a non-empty block}}
omp.declare_mapper @d : i32 {}

// -----

omp.declare_mapper @d : i32 {
^bb0(%a: memref<i32>):
  // expected-error @below {{missing map operation}}
  omp.declare_mapper.info map_entries(%a : memref<i32>)
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{custom op 'omp.target_allocmem' number of operands and types do not match: got 2 operands and 1 types}}
%a = omp.target_allocmem %n : i32, i32(%n, %n : i32)

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{expected ','}}
%a = omp.target_allocmem %n : i32

// -----

// expected-note @below {{prior use here}}
%n = "demo.value"() : () -> i32
// expected-error @below {{use of value '%n' expects different type than prior uses: 'index' vs 'i32'}}
%a = omp.target_allocmem %n : i32, i32, %n

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.target_allocmem' op result #0 must be 64-bit signless integer, but got 'f32'}}
%a = "omp.target_allocmem"(%n) <{in_type = i32, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> f32

// -----

// expected-error @below {{'omp.workdistribute' op workdistribute must be nested under teams}}
omp.workdistribute {
  omp.terminator
}

// -----

omp.teams {
  // expected-error @below {{'omp.workdistribute' op region cannot be empty}}
  omp.workdistribute {}
  omp.terminator
}

// -----

omp.teams {
  // expected-error @below {{'omp.workdistribute' op region must contain a structured block}}
  omp.workdistribute {
  ^bb0:
  }
  omp.terminator
}

// -----

omp.teams {
  // expected-error @below {{'omp.workdistribute' op region must be terminated with omp.terminator}}
  omp.workdistribute {
    "demo.exit"() : () -> ()
  }
  omp.terminator
}

// -----

omp.teams {
  // expected-error @below {{'omp.workdistribute' op region must have exactly one terminator}}
  omp.workdistribute {
    "demo.jump"()[^bb1, ^bb2] : () -> ()
  ^bb1:
    omp.terminator
  ^bb2:
    omp.terminator
  }
  omp.terminator
}

// -----

omp.teams {
  // expected-error @below {{'omp.workdistribute' op explicit barriers are not allowed in workdistribute region}}
  omp.workdistribute {
    omp.master {
      omp.barrier
      omp.terminator
    }
    omp.terminator
  }
  omp.terminator
}

// -----

omp.teams {
  // expected-error @below {{'omp.workdistribute' op nested parallel constructs not allowed in workdistribute}}
  omp.workdistribute {
    omp.parallel {
      omp.terminator
    }
    omp.terminator
  }
  omp.terminator
}

// -----

omp.teams {
  // expected-error @below {{'omp.workdistribute' op nested teams constructs not allowed in workdistribute}}
  omp.workdistribute {
    omp.teams {
      omp.terminator
    }
    omp.terminator
  }
  omp.terminator
}

// -----

omp.teams {
  // expected-error @below {{'omp.workdistribute' op explicit barriers are not allowed in workdistribute region}}
  omp.workdistribute {
    omp.parallel {
      omp.barrier
      omp.terminator
    }
    omp.terminator
  }
  omp.terminator
}
