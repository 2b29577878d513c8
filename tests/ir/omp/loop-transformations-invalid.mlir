// DIALECTS: omp

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.canonical_loop' op Canonical loop region must have exactly one argument}}
"omp.canonical_loop"(%n) ({
  omp.terminator
}) : (i32) -> ()

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.canonical_loop' op Region argument must be the same type as the trip count}}
"omp.canonical_loop"(%n) ({
^bb0(%iv: i64):
  omp.terminator
}) : (i32) -> ()

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.new_cli' op CLI must have at most one generator}}
%a = omp.new_cli
// expected-note @below {{second generator here:}}
omp.canonical_loop(%a) %iv : i32 in range(%n) {
  omp.terminator
}
// expected-note @below {{first generator here:}}
omp.canonical_loop(%a) %jv : i32 in range(%n) {
  omp.terminator
}

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.new_cli' op CLI must have at most one consumer}}
%a = omp.new_cli
omp.canonical_loop(%a) %iv : i32 in range(%n) {
  omp.terminator
}
// expected-note @below {{second consumer here:}}
omp.unroll_heuristic(%a)
// expected-note @below {{first consumer here:}}
omp.unroll_heuristic(%a)

// -----

// expected-error @below {{'omp.new_cli' op CLI has no generator}}
%a = omp.new_cli
// expected-note @below {{see consumer here:}}
omp.unroll_heuristic(%a)

// -----

%n = "demo.value"() : () -> i32
%a = omp.new_cli
omp.canonical_loop(%a) %iv : i32 in range(%n) {
  omp.terminator
}
// expected-error @below {{expected ')'}}
omp.unroll_heuristic(%a) -> (%a)

// -----

%n = "demo.value"() : () -> i32
// expected-error @below {{'omp.tile' op must apply to at least one loop}}
omp.tile <- () sizes(%n : i32)

// -----

// expected-error @below {{'omp.tile' op must apply to at least one loop}}
"omp.tile"() <{operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()

// -----

%n = "demo.value"() : () -> i32
%a = omp.new_cli
omp.canonical_loop(%a) %iv : i32 in range(%n) {
  omp.terminator
}
// expected-error @below {{'omp.tile' op there must be one tile size for each applyee}}
omp.tile <- (%a) sizes(%n, %n : i32, i32)

// -----

%n = "demo.value"() : () -> i32
%a = omp.new_cli
%b = omp.new_cli
omp.canonical_loop(%a) %iv : i32 in range(%n) {
  omp.terminator
}
// expected-error @below {{'omp.tile' op expecting two times the number of generatees than applyees}}
omp.tile (%b) <- (%a) sizes(%n : i32)

// -----

%n = "demo.value"() : () -> i32
// expected-note @below {{see consumer here:}}
omp.tile <- (%a) sizes(%n : i32)
// expected-error @below {{'omp.new_cli' op CLI has no generator}}
%a = omp.new_cli

// -----

%n = "demo.value"() : () -> i32
%a = omp.new_cli
%b = omp.new_cli
omp.canonical_loop(%a) %iv : i32 in range(%n) {
  omp.terminator
}
omp.canonical_loop(%b) %jv : i32 in range(%n) {
  omp.terminator
}
// expected-error @below {{'omp.tile' op tiled loop nest must be perfectly nested}}
omp.tile <- (%a, %b) sizes(%n, %n : i32, i32)

// -----

%n = "demo.value"() : () -> i32
%a = omp.new_cli
%b = omp.new_cli
omp.canonical_loop(%a) %iv : i32 in range(%n) {
  omp.barrier
  omp.canonical_loop(%b) %jv : i32 in range(%n) {
    omp.terminator
  }
  omp.terminator
}
// expected-error @below {{'omp.tile' op tiled loop nest must be perfectly nested}}
omp.tile <- (%a, %b) sizes(%n, %n : i32, i32)

// -----

%n = "demo.value"() : () -> i32
%a = omp.new_cli
%b = omp.new_cli
omp.canonical_loop(%a) %iv : i32 in range(%n) {
  omp.canonical_loop(%b) %jv : i32 in range(%n) {
    omp.terminator
  }
  omp.barrier
  omp.terminator
}
// expected-error @below {{'omp.tile' op tiled loop nest must be perfectly nested}}
omp.tile <- (%a, %b) sizes(%n, %n : i32, i32)

// -----

%n = "demo.value"() : () -> i32
%a = omp.new_cli
%b = omp.new_cli
omp.canonical_loop(%a) %iv : i32 in range(%n) {
  omp.canonical_loop(%b) %jv : i32 in range(%n) {
    omp.terminator
  }
  "demo.exit"() : () -> ()
}
// expected-error @below {{'omp.tile' op tiled loop nest must be perfectly nested}}
omp.tile <- (%a, %b) sizes(%n, %n : i32, i32)

// -----

%n = "demo.value"() : () -> i32
%a = omp.new_cli
%b = omp.new_cli
omp.canonical_loop(%a) %iv : i32 in range(%n) {
  omp.canonical_loop(%b) %jv : i32 in range(%iv) {
    omp.terminator
  }
  omp.terminator
}
// expected-error @below {{'omp.tile' op tiled loop nest must be rectangular}}
omp.tile <- (%a, %b) sizes(%n, %n : i32, i32)
