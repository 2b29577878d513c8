//! What the compiler says of wrong programs.

use crate::{compile, gridc, read};

fn complaint(flags: &[&str], name: &str, text: &str) -> String {
    let outcome = gridc(flags, name, text);
    assert!(!outcome.success && outcome.output.is_empty(), "{}", outcome.output);
    outcome.diagnostics
}

#[test]
fn each_is_reported_on_its_line() {
    compile(&["--simplify", "--split-input-file", "--verify-diagnostics"], "tests/mistakes.grid");
}

#[test]
fn one_in_a_function_shows_the_call() {
    let found = complaint(&["--compile"], "square.grid", &read("tests/stages/square.grid"));
    assert_eq!(found, read("tests/stages/square.txt"));
}

#[test]
fn the_closest_ten_calls_are_shown() {
    let mut program = "fn f1(x) = x @ x;\n".to_owned();
    program.extend((2..=30).map(|n| format!("fn f{n}(x) = f{}(x);\n", n - 1)));
    let found = complaint(&["--simplify"], "chain.grid", &(program + "print f30([1, 2]);"));
    let calls = found.lines().filter(|line| line.ends_with("note: called from"));
    let lines = calls.map(|call| call.split(':').nth(1).unwrap().parse::<u32>().unwrap());
    assert!(lines.eq(2..=11), "{found}");
}

#[test]
fn a_deep_nest_is_refused() {
    let found = complaint(&[], "deep.grid", &format!("print {}1;", "(-".repeat(100_000)));
    assert!(found.contains("is nested more than 200 deep"), "{found}");
}

#[test]
fn a_stated_shape_must_be_right() {
    let found = complaint(&[], "wrong.mlir", "%0 = grid.range 3 : tensor<1x4xf64>");
    assert!(found.contains("'grid.range' op gives a 1x3 grid"), "{found}");
}

#[test]
fn a_pass_says_what_must_come_first() {
    let program = "fn f(x) = x'; print f(1);";
    let found = complaint(&["--infer-shapes"], "early.grid", program);
    assert!(found.contains("so calls must be inlined"), "{found}");
    let found = complaint(&["--grid-to-affine"], "early.grid", program);
    assert!(found.contains("its shape is not inferred"), "{found}");
}

#[test]
fn a_carriage_return_alone_ends_a_comment() {
    assert!(complaint(&[], "a.grid", "// One.\rprint ?;\r").starts_with("a.grid:2:7: "));
}
