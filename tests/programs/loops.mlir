// FLAGS: --lower-affine --convert-scf-to-cf --convert-to-llvm

// The last step of each loop would take its counter past the end of its type.

func.func @signed(%from: i8, %to: i8, %step: i8, %wanted: i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %trips = scf.for %i = %from to %to step %step iter_args(%n = %zero) -> i32 : i8 {
    %too_many = arith.cmpi slt, %n, %wanted : i32
    cf.assert %too_many, "a signed loop goes on"
    %next = arith.addi %n, %one : i32
    scf.yield %next : i32
  }
  %all = arith.cmpi eq, %trips, %wanted : i32
  cf.assert %all, "a signed loop stops early"
  return
}

func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %least = arith.constant -128 : i8
  %start = arith.constant 0 : i8
  %step = arith.constant 100 : i8
  %most = arith.constant 127 : i8
  call @signed(%start, %most, %step, %two) : (i8, i8, i8, i32) -> ()
  call @signed(%least, %most, %step, %three) : (i8, i8, i8, i32) -> ()
  call @signed(%most, %most, %step, %zero) : (i8, i8, i8, i32) -> ()
  call @signed(%most, %least, %step, %zero) : (i8, i8, i8, i32) -> ()

  %all_ones = arith.constant 255 : i8
  %last = scf.for unsigned %i = %start to %all_ones step %step iter_args(%old = %start) -> i8 : i8 {
    %rises = arith.cmpi uge, %i, %old : i8
    cf.assert %rises, "an unsigned loop wraps"
    scf.yield %i : i8
  }
  %wanted = arith.constant 200 : i8
  %is_last = arith.cmpi eq, %last, %wanted : i8
  cf.assert %is_last, "an unsigned loop stops early"

  affine.for %i = 9223372036854775800 to 9223372036854775807 step 5 {
    %origin = arith.constant 0 : index
    %is_positive = arith.cmpi sgt, %i, %origin : index
    cf.assert %is_positive, "an affine loop wraps"
  }
  return %zero : i32
}
