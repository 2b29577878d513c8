//! Generates the bundled dialects from the `.td` files that `opgen-opdefs` embeds.

/// Each dialect, whose name is also its cargo feature, and the include path of its definitions.
const DIALECTS: &[(&str, &str)] = &[
    ("arith", "opgen/dialects/Arith.td"),
    ("cf", "opgen/dialects/ControlFlow.td"),
    ("func", "opgen/dialects/Func.td"),
    ("omp", "opgen/dialects/OpenMP.td"),
    ("scf", "opgen/dialects/SCF.td"),
    ("shape", "opgen/dialects/Shape.td"),
];

fn main() {
    for &(dialect, file) in DIALECTS {
        if std::env::var_os(format!("CARGO_FEATURE_{}", dialect.to_uppercase())).is_some() {
            opgen_codegen::Config::new()
                .dialect(dialect)
                .lint("warnings", opgen_codegen::Level::Deny)
                .build(file);
        }
    }
}
