//! Reads, verifies and prints MLIR text.

fn main() {}
