//! Generates the dialect.

fn main() {
    opgen_codegen::build("toy.td");
}
