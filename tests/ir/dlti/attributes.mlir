// DIALECTS: dlti

// An entry may be written in full, and is printed as a pair.
// PRINTS: #dlti.dl_spec<index = 32 : i64, i64 = dense<[64, 128]> : vector<2xi64>, "dlti.endianness" = "big">
// PRINTS: #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cores" = 8 : i64>>
// PRINTS: #dlti.dl_entry<f32, #dlti.function_pointer_alignment<32, function_dependent = true>>
module attributes {
  dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<index, 32>, i64 = dense<[64, 128]> : vector<2xi64>, "dlti.endianness" = "big">,
  dlti.map = #dlti.map<>,
  dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cores" = 8>>,
  test.entry = #dlti.dl_entry<f32, #dlti.function_pointer_alignment<32, function_dependent = true>>
} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big", "toy.more" = unit>} {}
}
