// DIALECTS: shape

// expected-error @below {{shape.lib attribute may only be on op implementing SymbolTable}}
"demo.op"() {shape.lib = @rules} : () -> ()

// -----

// expected-error @below {{shape function library @rules not found}}
module attributes {shape.lib = @rules} {}

// -----

// expected-error @below {{@rules required to be shape function library}}
module attributes {shape.lib = @rules} {
  module @rules {}
}

// -----

// expected-error @below {{only SymbolRefAttr or array of SymbolRefAttrs allowed as shape.lib attribute}}
module attributes {shape.lib = "rules"} {}

// -----

// expected-error @below {{only SymbolRefAttr allowed in shape.lib attribute array}}
module attributes {shape.lib = ["rules"]} {}

// -----

// expected-error @below {{@rules does not refer to FunctionLibraryOp}}
module attributes {shape.lib = [@rules]} {
  module @rules {}
}

// -----

// expected-error @below {{only one op to shape mapping allowed, found multiple for `"demo.add"`}}
module attributes {shape.lib = [@first, @second]} {
  shape.function_library @first {} mapping {demo.add = @f}
  shape.function_library @second {} mapping {demo.add = @g}
}

// -----

// expected-error @below {{custom op 'shape.function_library' invalid kind of attribute specified}}
shape.function_library @rules {} mapping []

// -----

// expected-error @below {{'shape.func' op symbol declaration cannot have public visibility}}
shape.func @declared()
