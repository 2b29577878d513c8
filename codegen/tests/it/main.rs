//! Tests of `opgen-codegen`, and of the embedded files that it reads.

mod api;
mod builtin;
mod layers;
mod limits;
mod lints;
mod mutants;
mod opdefs;

use std::fs;
use std::path::Path;

/// Compares a file with what it should hold, or with `OPGEN_BLESS` set, rewrites it.
fn assert_fresh(path: &Path, expected: &str) {
    if std::env::var_os("OPGEN_BLESS").is_some() {
        fs::write(path, expected).unwrap();
    }
    let actual = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let difference =
        actual.lines().zip(expected.lines()).find(|(actual, expected)| actual != expected);
    assert!(
        actual == expected,
        "{} is stale; run the test with OPGEN_BLESS=1 and review the change\n{difference:#?}",
        path.display()
    );
}
