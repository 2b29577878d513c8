//! The IR after each stage. `OPGEN_BLESS=1` rewrites the expected files.

use std::{env, fs};

use crate::{compile, gridc, read};

fn check(input: &str, flags: &[&str], expected: &str) {
    let found = compile(flags, &format!("tests/stages/{input}"));
    let expected = format!("tests/stages/{expected}");
    if env::var_os("OPGEN_BLESS").is_some() {
        fs::write(&expected, &found).unwrap();
    }
    assert_eq!(found, read(&expected), "{expected}");
}

#[test]
fn each_stage_follows_from_the_one_before() {
    check("gram.grid", &[], "gram.mlir");
    check("gram.mlir", &["--simplify"], "gram.simplified.mlir");
    check("gram.simplified.mlir", &["--grid-to-affine"], "gram.affine.mlir");
}

#[test]
fn rules_apply_only_where_they_gain() {
    check("rules.grid", &["--simplify"], "rules.simplified.mlir");
}

#[test]
fn llvm_ir_forks_threads_and_frees_what_it_takes() {
    let ir = compile(&["--compile", "--emit-llvm"], "tests/stages/gram.grid");
    let calls =
        |name: &str| ir.lines().filter(|it| it.contains("call ") && it.contains(name)).count();
    assert!(ir.contains("define i32 @main()"), "{ir}");
    assert_eq!(["@__kmpc_fork_call", "llvm_alloc(", "llvm_free("].map(calls), [2; 3], "{ir}");
}

#[test]
fn a_stage_can_be_saved_as_bytecode() {
    let run = |flags| gridc(flags, "one.grid", "print 1;");
    assert!(run(&["--simplify", "--emit-bytecode"]).bytecode.starts_with(b"ML\xefR"));
    let both = run(&["--compile", "--emit-llvm", "--emit-bytecode"]);
    assert!(!both.success && both.diagnostics.contains("cannot be used with"), "{both:?}");
}
