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

#[test]
fn prints_the_llvm_ops_as_they_are_written() {
    let ops = [
        "%0 = llvm.alloca %arg0 x i64 {alignment = 64 : i64} : (i32) -> !llvm.ptr",
        "%1 = llvm.getelementptr inbounds|nuw %0[%arg0] : (!llvm.ptr, i32) -> !llvm.ptr, i64",
        "%2 = llvm.getelementptr %1[-8] : (!llvm.ptr) -> !llvm.ptr, i8",
        "%3 = llvm.load volatile %2 atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32",
        "%4 = llvm.atomicrmw _or %0, %3 syncscope(\"x\") seq_cst : !llvm.ptr, i32",
        "llvm.store %4, %0 : i32, !llvm.ptr",
    ];
    let mut cx = opgen_runtime::Context::new();
    opgen_runtime::dialects::register_all(&mut cx);
    cx.register::<omp_to_llvm::llvm::LlvmDialect>();
    let text = format!("func.func @f(%arg0: i32) {{\n{}\nreturn\n}}", ops.join("\n"));
    let module = opgen_runtime::text::parse_module(&mut cx, &text).unwrap();
    let printed = module.display(&cx).to_string();
    let lines = printed.lines().map(str::trim).filter(|line| line.contains("llvm."));
    assert_eq!(lines.collect::<Vec<_>>(), ops);
}
