// DIALECTS: cf

"demo.region"() ({
  // expected-error @below {{branch has 0 operands for successor #0, but target block has 1}}
  cf.br ^next
^next(%a: f32):
  cf.br ^next(%a : f32)
}) : () -> ()

// -----

%f, %c = "demo.values"() : () -> (f32, i1)
"demo.region"() ({
  // expected-error @below {{type mismatch for bb argument #0 of successor #1}}
  cf.cond_br %c, ^next(%f : f32), ^next(%c : i1)
^next(%a: f32):
  cf.br ^next(%a : f32)
}) : () -> ()

// -----

%c = "demo.values"() : () -> i1
"demo.region"() ({
  // expected-error @below {{expects number of branch weights to match number of successors: 1 vs 2}}
  cf.cond_br %c weights([1]), ^next, ^next
^next:
  cf.br ^next
}) : () -> ()

// -----

%c = "demo.values"() : () -> i1
"demo.region"() ({
  // expected-error @below {{branch weights cannot all be zero}}
  cf.cond_br %c weights([0, 0]), ^next, ^next
^next:
  cf.br ^next
}) : () -> ()

// -----

%w = "demo.values"() : () -> i32
"demo.region"() ({
  // expected-error @below {{custom op 'cf.switch' expected 'default'}}
  cf.switch %w : i32, [1: ^next]
^next:
  cf.br ^next
}) : () -> ()

// -----

%w = "demo.values"() : () -> i32
"demo.region"() ({
  // expected-error @below {{branch has 1 operands for successor #1, but target block has 0}}
  cf.switch %w : i32, [default: ^next, 1: ^next(%w : i32)]
^next:
  cf.br ^next
}) : () -> ()

// -----

%w = "demo.values"() : () -> i32
"demo.region"() ({
  // expected-error @below {{'cf.switch' op 'flag' type ('i32') should match case value type ('i64')}}
  "cf.switch"(%w)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi64>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  cf.br ^next
}) : () -> ()

// -----

%w = "demo.values"() : () -> i32
"demo.region"() ({
  // expected-error @below {{'cf.switch' op number of case values (2) should match number of case destinations (1)}}
  "cf.switch"(%w)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<[1, 2]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  cf.br ^next
}) : () -> ()

// -----

%w = "demo.values"() : () -> i32
// expected-error @below {{'cf.assert' op operand #0 must be 1-bit signless integer, but got 'i32'}}
"cf.assert"(%w) <{msg = "wide"}> : (i32) -> ()
