//! Tests of the translator. Those that run its output need LLVM.

mod command;
mod generated;
mod refusals;
mod running;

use std::fs;

use opgen_runtime::text::Source;

const PRELUDE: &str = include_str!("../prelude.mlir");

/// Translates `text`, or gives the diagnostics.
fn translate(text: &str) -> Result<String, String> {
    omp_to_llvm::translate(Source::new("in.mlir", text)).map_err(|error| error.to_string())
}

/// The name and text of each program in `tests/programs`.
fn programs() -> Vec<(String, String)> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    paths.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn writes_calls_to_libomp() {
    insta::assert_snapshot!(translate(include_str!("../../sum.mlir")).unwrap());
}

#[test]
fn accepts_every_program() {
    for (name, program) in programs() {
        assert_eq!(translate(&(program + PRELUDE)).err(), None, "{name}");
    }
}

#[test]
fn combines_atomically_only_if_every_declaration_can() {
    let atomic_updates = |clause: &str| {
        let program = format!(
            "omp.declare_reduction @first : i64
               init {{ ^bb0(%x: i64): omp.yield(%x : i64) }}
               combiner {{ ^bb0(%x: i64, %y: i64): omp.yield(%x : i64) }}
             func.func @test(%a: !llvm.ptr, %b: !llvm.ptr, %c0: i64, %c1: i64) {{
               omp.parallel reduction({clause} : !llvm.ptr, !llvm.ptr) {{ omp.terminator }}
               return
             }}\n{PRELUDE}"
        );
        translate(&program).unwrap().matches("atomicrmw").count()
    };
    assert_eq!(atomic_updates("@plus %a -> %x, @plus %b -> %y"), 2);
    assert_eq!(atomic_updates("@plus %a -> %x, @first %b -> %y"), 0);
}
