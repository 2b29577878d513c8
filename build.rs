//! Generates the bundled dialects from the `.td` files that `opgen-opdefs` embeds.

/// Each dialect, whose name is also its cargo feature, and the include path of its definitions.
const DIALECTS: &[(&str, &str)] = &[
    ("affine", "opgen/dialects/Affine.td"),
    ("arith", "opgen/dialects/ArithRules.td"),
    ("cf", "opgen/dialects/ControlFlowRules.td"),
    ("complex", "opgen/dialects/ComplexRules.td"),
    ("dlti", "opgen/dialects/DLTI.td"),
    ("func", "opgen/dialects/Func.td"),
    ("index", "opgen/dialects/IndexRules.td"),
    ("llvm", "opgen/dialects/LLVM.td"),
    ("math", "opgen/dialects/Math.td"),
    ("memref", "opgen/dialects/MemRefRules.td"),
    ("omp", "opgen/dialects/OpenMP.td"),
    ("scf", "opgen/dialects/SCF.td"),
    ("shape", "opgen/dialects/Shape.td"),
    ("tensor", "opgen/dialects/TensorRules.td"),
    ("ub", "opgen/dialects/UB.td"),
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
