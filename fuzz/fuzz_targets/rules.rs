//! Rewrite rules.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| opgen_fuzz::assert_sound(opgen_fuzz::td::rules(text)));
