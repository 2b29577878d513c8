//! The TableGen language.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    // An include would make the fuzzer read this machine's files.
    if !text.contains("include") {
        opgen_fuzz::generate(text);
    }
});
