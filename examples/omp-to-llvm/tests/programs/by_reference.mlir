// Copies on the heap, copies that `init` allocates, and both kinds of reduction in one clause.
omp.declare_reduction @boxed : !llvm.ptr alloc {
  %c1 = arith.constant 1 : i32
  %box = llvm.alloca %c1 x !llvm.ptr : (i32) -> !llvm.ptr
  omp.yield(%box : !llvm.ptr)
} init {
^bb0(%mold: !llvm.ptr, %box: !llvm.ptr):
  %cells = func.call @acquire() : () -> !llvm.ptr
  cf.br ^fill
^fill:
  llvm.store %cells, %box : !llvm.ptr, !llvm.ptr
  omp.yield(%box : !llvm.ptr)
} combiner {
^bb0(%x: !llvm.ptr, %y: !llvm.ptr):
  %to = llvm.load %x : !llvm.ptr -> !llvm.ptr
  %from = llvm.load %y : !llvm.ptr -> !llvm.ptr
  %amount = llvm.load %from : !llvm.ptr -> i64
  func.call @increase(%to, %amount) : (!llvm.ptr, i64) -> ()
  omp.yield(%x : !llvm.ptr)
} cleanup {
^bb0(%box: !llvm.ptr):
  %cells = llvm.load %box : !llvm.ptr -> !llvm.ptr
  cf.br ^free
^free:
  func.call @release(%cells) : (!llvm.ptr) -> ()
  omp.yield
}

omp.declare_reduction @on_stack : !llvm.ptr init {
^bb0(%mold: !llvm.ptr):
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %cell = llvm.alloca %c1 x i64 : (i64) -> !llvm.ptr
  llvm.store %c0, %cell : i64, !llvm.ptr
  omp.yield(%cell : !llvm.ptr)
} combiner {
^bb0(%x: !llvm.ptr, %y: !llvm.ptr):
  %amount = llvm.load %y : !llvm.ptr -> i64
  func.call @increase(%x, %amount) : (!llvm.ptr, i64) -> ()
  omp.yield(%x : !llvm.ptr)
}

func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {
  %c99 = arith.constant 99 : i64
  %third = llvm.getelementptr %b[1] : (!llvm.ptr) -> !llvm.ptr, i64
  %box = llvm.alloca %c1 x !llvm.ptr : (i64) -> !llvm.ptr
  llvm.store %a, %box : !llvm.ptr, !llvm.ptr
  omp.parallel reduction(byref @boxed %box -> %team : !llvm.ptr) {
    omp.wsloop nowait reduction(@plus %b -> %x, byref @on_stack %third -> %y : !llvm.ptr, !llvm.ptr) {
      omp.loop_nest (%i) : i64 = (%c0) to (%c99) step (%c1) {
        %cells = llvm.load %team : !llvm.ptr -> !llvm.ptr
        func.call @increase(%cells, %i) : (!llvm.ptr, i64) -> ()
        func.call @increase(%x, %c1) : (!llvm.ptr, i64) -> ()
        func.call @increase(%y, %c99) : (!llvm.ptr, i64) -> ()
        omp.yield
      }
    }
    omp.terminator
  }
  omp.parallel {
    omp.sections nowait reduction(@plus %b -> %x, byref @boxed %box -> %y : !llvm.ptr, !llvm.ptr) {
      omp.section {
      ^bb0(%first: !llvm.ptr, %second: !llvm.ptr):
        func.call @increase(%first, %c99) : (!llvm.ptr, i64) -> ()
        omp.terminator
      }
      omp.section {
      ^bb0(%first: !llvm.ptr, %second: !llvm.ptr):
        %cells = llvm.load %second : !llvm.ptr -> !llvm.ptr
        cf.br ^add
      ^add:
        func.call @increase(%cells, %c1) : (!llvm.ptr, i64) -> ()
        omp.terminator
      }
      omp.section {
      ^bb0(%first: !llvm.ptr, %second: !llvm.ptr):
        %thread = func.call @thread() : () -> i64
        func.call @increase(%first, %thread) : (!llvm.ptr, i64) -> ()
        omp.terminator
      }
      omp.terminator
    }
    omp.terminator
  }
  call @show(%a) : (!llvm.ptr) -> ()
  call @show(%b) : (!llvm.ptr) -> ()
  call @show(%third) : (!llvm.ptr) -> ()
  call @print_balance() : () -> ()
  return
}
