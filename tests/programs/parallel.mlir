// FLAGS: --convert-scf-to-openmp=num-threads=3 --convert-scf-to-cf --convert-to-llvm

func.func @reductions() {
  %from = arith.constant -3 : index
  %to = arith.constant 20 : index
  %step = arith.constant 2 : index
  %seven = arith.constant 7 : i32
  %low = arith.constant -100.0 : f32
  %r:3 = scf.parallel (%i, %j) = (%from, %from) to (%to, %step) step (%step, %step)
      init (%seven, %seven, %low) -> (i32, i32, f32) {
    %product = arith.muli %i, %j : index
    %n = arith.index_cast %product : index to i32
    %x = arith.sitofp %n : i32 to f32
    scf.reduce(%n, %n, %x : i32, i32, f32) {
    ^bb0(%a: i32, %b: i32):
      %sum = arith.addi %a, %b : i32
      scf.reduce.return %sum : i32
    }, {
    ^bb0(%a: i32, %b: i32):
      %is_less = arith.cmpi slt, %a, %b : i32
      %least = arith.select %is_less, %a, %b : i32
      scf.reduce.return %least : i32
    }, {
    // A thread can start from neither NaN nor an infinity.
    ^bb0(%a: f32, %b: f32):
      %most = arith.maxnumf %b, %a fastmath<fast> : f32
      scf.reduce.return %most : f32
    }
  }
  %sum = arith.constant -281 : i32
  %least = arith.constant -57 : i32
  %most = arith.constant 19.0 : f32
  %0 = arith.cmpi eq, %r#0, %sum : i32
  cf.assert %0, "the sum"
  %1 = arith.cmpi eq, %r#1, %least : i32
  cf.assert %1, "the minimum"
  %2 = arith.cmpf oeq, %r#2, %most : f32
  cf.assert %2, "the maximum"
  return
}

// The stack would overflow if an iteration kept what it takes. This sum is combined atomically.
func.func @stack(%shared: memref<8x8x8x8xi8>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %count = arith.constant 600000 : index
  %nothing = arith.constant 0 : i64
  %total = scf.parallel (%i) = (%zero) to (%count) step (%one) init (%nothing) -> i64 {
    %any = memref.cast %shared : memref<8x8x8x8xi8> to memref<*xi8>
    %rank = scf.for %k = %zero to %one step %one iter_args(%old = %zero) -> index {
      %new = memref.rank %any : memref<*xi8>
      scf.yield %new : index
    }
    %n = arith.index_cast %rank : index to i64
    scf.reduce(%n : i64) {
    ^bb0(%a: i64, %b: i64):
      %sum = arith.addi %a, %b : i64
      scf.reduce.return %sum : i64
    }
  }
  %wanted = arith.constant 2400000 : i64
  %same = arith.cmpi eq, %total, %wanted : i64
  cf.assert %same, "the ranks"
  return
}

func.func @main() -> i32 {
  call @reductions() : () -> ()
  %shared = memref.alloca() : memref<8x8x8x8xi8>
  call @stack(%shared) : (memref<8x8x8x8xi8>) -> ()
  %zero = arith.constant 0 : i32
  return %zero : i32
}
