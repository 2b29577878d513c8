//! Assembly formats.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| opgen_fuzz::assert_sound(opgen_fuzz::td::format(text)));
