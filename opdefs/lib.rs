//! The ODS prelude and the bundled dialects, as embedded `.td` files.
//!
//! | Include path | Holds |
//! |---|---|
//! | `mlir/IR/...`, `mlir/Interfaces/...` | The prelude, which stands for MLIR 22's files of these names |
//! | `opgen/Rust.td` | Predicates, interface methods and verifiers written in Rust |
//! | `opgen/dialects/...` | The dialects that `opgen-runtime` bundles |
//! | `mlir/Dialect/...` | Those dialects again, by MLIR's paths and names |
//!
//! The prelude has MLIR's class, def and field names, and the same constraint summaries, so a
//! dialect means the same over either. It serves opgen only: C++ that opgen never reads is left
//! out, so `mlir-tblgen` needs LLVM's own files to generate working code. Names that start with
//! `_`, and the files under `opgen/prelude/`, are private to it.
//!
//! With LLVM's include directory on the search path, its files hide all those under `mlir/`. So a
//! dialect is defined under `opgen/dialects/` and names other dialects by such paths only. It then
//! works over both preludes. A file under `mlir/Dialect/` includes it, and adds the names that MLIR
//! has and it lacks.

macro_rules! embed {
    ($($path:literal),*) => {
        &[$(($path, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)))),*]
    };
}

/// Sorted by path.
static FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// Each bundled dialect, whose name is also its cargo feature, and the include path of its definitions and rules.
pub const DIALECTS: &[(&str, &str)] = &[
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

/// The text of the embedded file that answers to this include path, such as `mlir/IR/OpBase.td`.
pub fn file(include_path: &str) -> Option<&'static str> {
    let index = FILES.binary_search_by_key(&include_path, |&(path, _)| path).ok()?;
    Some(FILES[index].1)
}

/// The include path and text of every embedded file.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().copied()
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    #[test]
    fn each_path_gives_the_file_of_that_name() {
        for (path, _) in super::files() {
            let on_disk = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path));
            assert_eq!(super::file(path), on_disk.ok().as_deref());
        }
        assert!(super::file("mlir/IR/OpBase.td").is_some());
        assert_eq!(super::file("mlir/IR"), None);
    }
}
