// DIALECTS: func omp scf

// NOT-MLIR: it accepts this, although the loop goes if the condition proves false.
func.func @f(%c: i1, %n: i32) {
  // expected-error @below {{CLI is consumed outside the control flow that may skip its generator}}
  %loop = omp.new_cli
  scf.if %c {
    // expected-note @below {{see generator here}}
    omp.canonical_loop(%loop) %i : i32 in range(%n) {
      omp.terminator
    }
  }
  omp.unroll_heuristic(%loop)
  return
}
