//! Seeded mutants of our own `.mlir` files and pipelines. `fuzz/README.md` says how to try more.

#[path = "../../../fuzz/checks/ir.rs"]
mod checks;
mod found;
mod odd_ir;

use std::fs;
use std::path::Path;

use mutate::{Mutator, Rng, Search, Verdict};
use opgen_runtime::text::parse_module;

use crate::files::files_under;

const MLIR_WORDS: &str = include_str!("../../../fuzz/tokens/mlir.txt");

/// The short parts of the files in `tests/ir/` and `tests/passes/` that expect no error, without their comments.
fn samples() -> Vec<String> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let mut samples = Vec::new();
    for path in ["ir", "passes"].iter().flat_map(|folder| files_under(&tests.join(folder))) {
        for part in fs::read_to_string(path).unwrap().split("// -----") {
            let input = part.split("// BECOMES").next().unwrap();
            let code =
                input.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//"));
            let code = String::from_iter(code);
            if !part.contains("expected-") && (20..3000).contains(&code.len()) {
                samples.push(code);
            }
        }
    }
    samples
}

fn search(
    name: &str,
    samples: &[String],
    inputs: usize,
    mutate: impl Fn(&mut Rng, &str) -> String,
    check: fn(&str) -> Verdict,
) {
    let current = &Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mutant-{name}"));
    Search { current, inputs, samples, mutate: &mutate, check: &check }.run();
}

#[test]
fn text() {
    let samples = samples();
    let mutator = Mutator::new(&samples, MLIR_WORDS);
    search("text", &samples, 1500, |rng, text| mutator.mutate(rng, text), checks::text);
}

#[test]
fn pipelines() {
    let lines = include_str!("../../../fuzz/seeds/pipeline.txt").lines();
    let samples = Vec::from_iter(lines.map(String::from));
    let mutator = Mutator::new(&samples, include_str!("../../../fuzz/tokens/pipeline.txt"));
    search("pipeline", &samples, 2000, |rng, text| mutator.mutate(rng, text), checks::pipeline);
}

#[test]
fn odd_ir_through_every_pass() {
    let mut samples = samples();
    samples.retain(|sample| parse_module(&mut checks::context(), sample).is_ok());
    let mutator = Mutator::new(&samples, MLIR_WORDS);
    let mutate = |rng: &mut Rng, text: &str| odd_ir::mutate(rng, text, &samples, &mutator);
    search("passes", &samples, 200, mutate, checks::passes);
}
