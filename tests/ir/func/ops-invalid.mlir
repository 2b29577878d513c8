// DIALECTS: func

// expected-error @below {{'func.func' op symbol declaration cannot have public visibility}}
func.func @public()

// -----

// expected-error @below {{custom op 'func.func' expected valid '@'-identifier for symbol name}}
func.func private()

// -----

// expected-error @below {{custom op 'func.func' expected non-empty function body}}
func.func @empty() {}

// -----

// expected-error @below {{custom op 'func.func' expected SSA identifier}}
func.func private @mixed(%a: i32, f32)

// -----

// expected-error @below {{custom op 'func.func' expected type instead of SSA identifier}}
func.func private @mixed(i32, %b: f32)

// -----

// expected-error @below {{expected non-function type}}
func.func private @variadic(i32, ...)

// -----

// expected-error @below {{custom op 'func.func' 'sym_name' is an inferred attribute and should not be specified in the explicit attribute dictionary}}
func.func private @renamed() attributes {sym_name = "other"}

// -----

// expected-error @below {{'func.func' op arguments may only have dialect attributes}}
func.func private @bare(i32 {plain})

// -----

// expected-error @below {{'func.func' op results may only have dialect attributes}}
func.func private @bare() -> (i32 {plain})

// -----

// expected-error @below {{'func.func' op expects argument attribute array to have the same number of elements as the number of function arguments, got 0, but expected 1}}
func.func private @short(i32) attributes {arg_attrs = []}

// -----

// expected-error @below {{'func.func' op expects result attribute array to have the same number of elements as the number of function results, got 1, but expected 0}}
func.func private @long() attributes {res_attrs = [{}]}

// -----

// expected-error @below {{'func.func' op entry block must have 1 arguments to match function signature}}
func.func @unnamed(i32) {
  return
}

// -----

// expected-error @below {{'func.func' op type of entry block argument #0('f32') must match the type of the corresponding argument in function signature('i32')}}
func.func @retyped(i32) {
^bb0(%a: f32):
  return
}

// -----

func.func @none() -> i32 {
  // expected-error @below {{'func.return' op has 0 operands, but enclosing function (@none) returns 1}}
  return
}

// -----

func.func @other(%a: f32) -> i32 {
  // expected-error @below {{type of return operand 0 ('f32') doesn't match function result type ('i32') in function @other}}
  return %a : f32
}

// -----

// expected-error @below {{'func.return' op expects parent op 'func.func'}}
func.return

// -----

func.func @outer() {
  // expected-error @below {{'func.func' op symbol's parent must have the SymbolTable trait}}
  func.func private @inner()
  return
}

// -----

// expected-error @below {{'func.call' op 'missing' does not reference a valid function}}
func.call @missing() : () -> ()

// -----

func.func private @callee(i32)
// expected-error @below {{'func.call' op incorrect number of operands for callee}}
func.call @callee() : () -> ()

// -----

%f = "demo.values"() : () -> f32
func.func private @callee(i32)
// expected-error @below {{'func.call' op operand type mismatch: expected operand type 'i32', but provided 'f32' for operand number 0}}
func.call @callee(%f) : (f32) -> ()

// -----

func.func private @callee() -> i32
// expected-error @below {{'func.call' op incorrect number of results for callee}}
func.call @callee() : () -> ()

// -----

func.func private @callee() -> i32
// expected-error @below {{'func.call' op result type mismatch at index 0}}
// expected-note @below {{op result types: 'f32'}}
// expected-note @below {{function result types: 'i32'}}
%0 = func.call @callee() : () -> f32

// -----

// expected-error @below {{'func.constant' op reference to undefined function 'missing'}}
%0 = func.constant @missing : () -> ()

// -----

func.func private @callee()
// expected-error @below {{'func.constant' op reference to function with mismatched type}}
%0 = func.constant @callee : () -> i32

// -----

%callee = "demo.function"() : () -> ((i32) -> ())
// expected-error @below {{'func.call_indirect' op failed to verify that callee input types match argument types}}
"func.call_indirect"(%callee) : ((i32) -> ()) -> ()
