//! MLIR text and the verifier.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| opgen_fuzz::assert_sound(opgen_fuzz::ir::text(text)));
