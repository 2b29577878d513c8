//! Runs `toy-opt` on the `.mlir` files beside this one.

use std::process::Command;

fn toy_opt(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_toy-opt")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn rests_are_merged() {
    assert_eq!(toy_opt(&["tests/tune.mlir", "--merge-rests"]), include_str!("tune.merged.mlir"));
}

#[test]
fn transpositions_cancel() {
    assert!(toy_opt(&["tests/detour.mlir"]).contains("transpose"));
    assert!(!toy_opt(&["tests/detour.mlir", "--canonicalize"]).contains("transpose"));
}

#[test]
fn mistakes_are_reported() {
    toy_opt(&["tests/invalid.mlir", "--split-input-file", "--verify-diagnostics"]);
}
