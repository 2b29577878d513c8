//! Generates the dialect, its rules and its passes.

fn main() {
    opgen_codegen::build("grid.td");
}
