//! Compiles Grid, or any stage of it that is saved as MLIR.

fn main() -> std::process::ExitCode {
    grid::compiler().main()
}
