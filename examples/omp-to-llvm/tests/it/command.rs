//! The program, as a shell sees it.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::translate;

const GOOD: &str = "func.func @f() {\n  omp.barrier\n  return\n}\n";

/// The exit status, the output and the errors.
fn run(directory: &Path, arguments: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_omp-to-llvm"));
    let output = command.current_dir(directory).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn writes_to_a_file_or_to_standard_output() {
    let (directory, expected) = (tempfile::tempdir().unwrap(), translate(GOOD).unwrap());
    let saved = format!("\u{feff}{}", GOOD.trim_end().replace('\n', "\r\n"));
    fs::write(directory.path().join("in.mlir"), saved).unwrap();
    assert_eq!(run(directory.path(), &["in.mlir"]), (0, expected.clone(), String::new()));
    assert_eq!(
        run(directory.path(), &["in.mlir", "-o", "a.ll"]),
        (0, String::new(), String::new())
    );
    assert_eq!(fs::read_to_string(directory.path().join("a.ll")).unwrap(), expected);
}

#[test]
fn writes_nothing_if_it_refuses() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("in.mlir"), GOOD.replace("barrier", "taskyield")).unwrap();
    let error = "in.mlir:2:3: error: 'omp.taskyield' op cannot be translated to LLVM IR: \
                 this OpenMP construct is not implemented\n";
    assert_eq!(run(directory.path(), &["in.mlir", "-o", "a.ll"]), (1, String::new(), error.into()));
    assert!(!directory.path().join("a.ll").exists());
}

#[test]
fn tells_a_missing_file_from_a_wrong_call() {
    let directory = tempfile::tempdir().unwrap();
    let (status, _, error) = run(directory.path(), &["in.mlir"]);
    assert!(status == 1 && error.starts_with("error: cannot read in.mlir: "), "{status} {error}");
    assert_eq!(run(directory.path(), &["--fast"]).0, 2);
}
