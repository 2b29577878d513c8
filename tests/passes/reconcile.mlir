// FLAGS: --reconcile-unrealized-casts --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope

func.func @f(%a: i8) -> (i8, i16) {
  %b = builtin.unrealized_conversion_cast %a : i8 to i16
  %c:2 = builtin.unrealized_conversion_cast %b : i16 to i1, i1
  %d = builtin.unrealized_conversion_cast %c#0, %c#1 : i1, i1 to i8
  return %d, %b : i8, i16
}
%x = builtin.unrealized_conversion_cast %y : i8 to i16
%y = builtin.unrealized_conversion_cast %x : i16 to i8
// BECOMES
module {
  func.func @f(%a: i8 loc(unknown)) -> (i8, i16) {
    %b = builtin.unrealized_conversion_cast %a : i8 to i16 loc(unknown)
    return %a, %b : i8, i16 loc(unknown)
  } loc(unknown)
} loc(unknown)
