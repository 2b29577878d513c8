// DIALECTS: llvm

// expected-error @+1 {{repeated DLTI key: "a"}}
"demo.a"() {a = #dlti.map<"a" = 1, "a" = 2>} : () -> ()

// -----

// expected-error @+1 {{empty string as DLTI key is not allowed}}
"demo.a"() {a = #dlti.dl_spec<"" = 1>} : () -> ()

// -----

// expected-error @+1 {{is not a DLTI device spec}}
"demo.a"() {a = #dlti.target_system_spec<"CPU" = 1>} : () -> ()

// -----

// expected-error @+1 {{type as DLTI key is not allowed}}
"demo.a"() {a = #dlti.target_device_spec<#dlti.dl_entry<i32, 1>>} : () -> ()

// -----

// expected-error @+1 {{attribute 'dlti.size' not supported by dialect}}
module attributes {dlti.size = 1} {}

// -----

// expected-error @+1 {{either 'big' or 'little'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}

// -----

// expected-error @+1 {{unknown data layout entry name: dlti.size}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.size" = 1>} {}

// -----

// expected-error @+1 {{expected integer attribute in the data layout entry for 'index'}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = "wide">} {}

// -----

// expected-error @+1 {{expected 1 or 2 elements}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = dense<32> : vector<3xi64>>} {}

// -----

// expected-error @+1 {{greater than or equal to the abi alignment}}
module attributes {dlti.dl_spec = #dlti.dl_spec<f32 = dense<[64, 32]> : vector<2xi64>>} {}

// -----

// expected-error @+1 {{unexpected data layout for a built-in type}}
module attributes {dlti.dl_spec = #dlti.dl_spec<tuple<> = 1>} {}

// -----

// expected-error @+1 {{with 3 or 4 elements}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<2xi64>>} {}

// -----

// expected-error @+1 {{unexpected layout attribute for struct}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.struct<(i8)> = dense<32> : vector<2xi64>>} {}

// -----

// NOT-MLIR: it crashes.
// expected-note @+1 {{enclosing op with data layout}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<64> : vector<3xi64>>} {
  // expected-error @+1 {{data layout does not combine with layouts of enclosing ops}}
  module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<3xi64>>} {}
}
