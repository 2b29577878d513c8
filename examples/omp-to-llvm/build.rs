//! Generates the `llvm` dialect.

fn main() {
    opgen_codegen::Config::new().dialect("llvm").build("llvm.td");
}
