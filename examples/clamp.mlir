func.func @main(%argc: i32) -> i32 {
  %low = arith.constant 2 : i32
  %high = arith.constant 4 : i32
  %status = calc.clamp %argc between %low and %high
  return %status : i32
}
