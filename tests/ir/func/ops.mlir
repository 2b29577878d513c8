// DIALECTS: func

%f = "demo.values"() : () -> f32
func.func private @declared(i32 {demo.a}, f32) -> (f32 {demo.r = 1}) attributes {no_inline}
func.func nested @"odd name"() -> (() -> ())
func.func private @"no\FFtext"()
func.func @caller(%a: i32, %b: f32 {demo.b}) -> (f32, f32) {
  %0 = call @declared(%a, %b) {no_inline} : (i32, f32) -> f32
  %1 = constant @declared : (i32, f32) -> f32
  %2 = call_indirect %1(%a, %0) : (i32, f32) -> f32
  "demo.region"() ({
    %3 = func.call_indirect %1(%a, %0) : (i32, f32) -> f32
  }) : () -> ()
  return %0, %2 : f32, f32
}
// PRINTS: func.func private @declared(i32 {demo.a}, f32) -> (f32 {demo.r = 1 : i64}) attributes {no_inline}
// PRINTS: func.func nested @"odd name"() -> (() -> ())
// PRINTS: func.func private @"no\FFtext"()
// PRINTS: %f = constant @declared
// PRINTS: = func.call_indirect %f(

// -----
// NOT-MLIR: mlir-opt drops the type of the name.
"func.func"() <{function_type = () -> (), sym_name = "f" : i8}> ({
  "func.return"() : () -> ()
}) : () -> ()
// PRINTS: sym_name = "f" : i8
// PRINTS: func.return
