omp.private {type = private} @own : memref<i8>
omp.declare_reduction @sum : f32 init {
^bb0(%arg0: f32):
  omp.yield(%arg0 : f32)
} combiner {
^bb0(%arg0: f32, %arg1: f32):
  omp.yield(%arg0 : f32)
}
func.func @f(%arg0: i1, %arg1: memref<i8>, %arg2: memref<f32>) {
  crew.gang allocate(%arg0 : i1 -> %arg1 : memref<i8>) hint(contended) if(%arg0) proc_bind(close) shift(8) {
    omp.terminator
  }
  crew.gang private(@own %arg1 -> %arg3 : memref<i8>) reduction(@sum %arg2 -> %arg4 : memref<f32>) {
    omp.terminator
  }
  crew.tally nowait reduction(byref @sum %arg2 -> %arg3 : memref<f32>) {
    omp.terminator
  }
  return
}

// -----

// expected-error @below {{'crew.gang' op has a shift of over a day}}
crew.gang shift(25) {
  omp.terminator
}

// -----

// expected-error @below {{the hints omp_sync_hint_uncontended and omp_sync_hint_contended cannot be combined}}
crew.gang hint(uncontended, contended) {
  omp.terminator
}

// -----

func.func @f(%a: memref<i8>) {
  // expected-error @below {{failed to lookup privatizer op with symbol: '@missing'}}
  crew.gang private(@missing %a -> %b : memref<i8>) {
    omp.terminator
  }
  return
}

// -----

func.func @f(%a: memref<f32>) {
  // expected-error @below {{expected symbol reference @missing to point to a reduction declaration}}
  crew.tally reduction(@missing %a -> %b : memref<f32>) {
    omp.terminator
  }
  return
}
