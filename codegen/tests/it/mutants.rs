//! Seeded mutants of our own `.td` files, formats, C++ and rules. `fuzz/README.md` says how to try more.

#[path = "../../../fuzz/checks/td.rs"]
mod checks;

use std::fs;
use std::path::Path;

use mutate::{Mutator, Search, Verdict};

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)).unwrap()
}

fn search(name: &str, words: &str, samples: &[String], inputs: usize, check: fn(&str) -> Verdict) {
    for sample in samples {
        assert_eq!(check(sample), Ok(true), "{sample}");
    }
    let words = read(&format!("fuzz/tokens/{words}.txt"));
    let mutator = Mutator::new(samples, &words);
    let current = &Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mutant-{name}"));
    let mutate = &|rng: &mut _, text: &str| mutator.mutate(rng, text);
    Search { current, inputs, samples, mutate, check: &check }.run();
}

/// Starts from the lines in the fuzz target's list of seeds.
fn search_lines(name: &str, inputs: usize, check: fn(&str) -> Verdict) {
    let samples = Vec::from_iter(read(&format!("fuzz/seeds/{name}.txt")).lines().map(String::from));
    search(name, name, &samples, inputs, check);
}

#[test]
fn tablegen() {
    search_lines("tablegen", 2000, checks::tablegen);
}

#[test]
fn formats() {
    search_lines("format", 200, checks::format);
}

#[test]
fn cpp() {
    search_lines("cpp", 150, checks::cpp);
}

#[test]
fn rules() {
    search_lines("rules", 150, checks::rules);
}

#[test]
fn dialects() {
    let samples =
        ["calc", "data", "machine"].map(|name| read(&format!("tests/dialects/td/{name}.td")));
    search("dialect", "tablegen", &samples, 20, checks::tablegen);
}
