// DIALECTS: cf

%f, %c, %w = "demo.values"() : () -> (f32, i1, i32)
"demo.region"() ({
  cf.assert %c, "never"
  cf.cond_br %c weights([9, 1]), ^one(%f : f32), ^none {demo.note}
^none:
  cf.br ^one(%f : f32)
^one(%a: f32):
  cf.switch %w : i32, [
    default: ^none,
    -1: ^one(%a : f32),
    7: ^last
  ]
^last:
  cf.switch %c : i1, [default: ^one(%a : f32)]
}) : () -> ()
// PRINTS: weights([9, 1]), ^bb2(%0#0 : f32), ^bb1 {demo.note}
// PRINTS: 4294967295: ^bb2(%1 : f32),
