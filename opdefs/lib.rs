//! The ODS prelude and the bundled dialects, as embedded `.td` files.
//!
//! | Include path | Holds |
//! |---|---|
//! | `mlir/IR/...`, `mlir/Interfaces/...` | The prelude, which stands for MLIR 22's files of these names |
//! | `opgen/Rust.td` | Predicates, interface methods and verifiers written in Rust |
//! | `opgen/dialects/...` | The dialects that `opgen-runtime` bundles |
//!
//! The prelude has MLIR's class, def and field names, and the same constraint summaries, so a
//! dialect means the same over either. It serves opgen only: C++ that opgen never reads is left
//! out, so `mlir-tblgen` needs LLVM's own files to generate working code. Names that start with
//! `_`, and the files under `opgen/prelude/`, are private to it. The other files under `opgen/`
//! work over both preludes.

macro_rules! embed {
    ($($path:literal,)*) => {
        &[$(($path, include_str!($path))),*]
    };
}

static FILES: &[(&str, &str)] = embed![
    "mlir/IR/AttrTypeBase.td",
    "mlir/IR/BuiltinAttributeInterfaces.td",
    "mlir/IR/BuiltinAttributes.td",
    "mlir/IR/BuiltinDialect.td",
    "mlir/IR/BuiltinOps.td",
    "mlir/IR/BuiltinTypeInterfaces.td",
    "mlir/IR/BuiltinTypes.td",
    "mlir/IR/CommonAttrConstraints.td",
    "mlir/IR/CommonTypeConstraints.td",
    "mlir/IR/Constraints.td",
    "mlir/IR/DialectBase.td",
    "mlir/IR/EnumAttr.td",
    "mlir/IR/Interfaces.td",
    "mlir/IR/OpAsmInterface.td",
    "mlir/IR/OpBase.td",
    "mlir/IR/Properties.td",
    "mlir/IR/RegionKindInterface.td",
    "mlir/IR/SymbolInterfaces.td",
    "mlir/IR/Traits.td",
    "mlir/IR/Utils.td",
    "mlir/Interfaces/CallInterfaces.td",
    "mlir/Interfaces/CastInterfaces.td",
    "mlir/Interfaces/ControlFlowInterfaces.td",
    "mlir/Interfaces/FunctionInterfaces.td",
    "mlir/Interfaces/InferTypeOpInterface.td",
    "mlir/Interfaces/LoopLikeInterface.td",
    "mlir/Interfaces/SideEffectInterfaceBase.td",
    "mlir/Interfaces/SideEffectInterfaces.td",
    "opgen/Rust.td",
    "opgen/dialects/Arith.td",
    "opgen/dialects/ControlFlow.td",
    "opgen/dialects/Func.td",
    "opgen/dialects/OpenMP.td",
    "opgen/dialects/OpenMPAttributes.td",
    "opgen/dialects/OpenMPBase.td",
    "opgen/dialects/OpenMPClauses.td",
    "opgen/dialects/OpenMPDataClauses.td",
    "opgen/dialects/OpenMPDeviceOps.td",
    "opgen/dialects/OpenMPDialect.td",
    "opgen/dialects/OpenMPInterfaces.td",
    "opgen/dialects/OpenMPLoopClauses.td",
    "opgen/dialects/OpenMPLoopOps.td",
    "opgen/dialects/OpenMPSynchronizationOps.td",
    "opgen/dialects/SCF.td",
    "opgen/dialects/Shape.td",
    "opgen/prelude/OpPredicates.td",
    "opgen/prelude/ShapedTypeConstraints.td",
];

/// The text of the embedded file that answers to this include path, such as `mlir/IR/OpBase.td`.
pub fn file(include_path: &str) -> Option<&'static str> {
    files().find_map(|(path, text)| (path == include_path).then_some(text))
}

/// The include path and text of every embedded file.
pub fn files() -> impl Iterator<Item = (&'static str, &'static str)> {
    FILES.iter().copied()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::{Path, PathBuf};

    fn td_files(path: PathBuf) -> Vec<PathBuf> {
        match path.read_dir() {
            Ok(entries) => entries.flat_map(|entry| td_files(entry.unwrap().path())).collect(),
            Err(_) => {
                path.extension().is_some_and(|e| e == "td").then_some(path).into_iter().collect()
            }
        }
    }

    #[test]
    fn every_td_file_is_embedded() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        let on_disk: BTreeSet<_> = td_files(root.into()).into_iter().collect();
        let embedded: BTreeSet<_> = super::files().map(|(path, _)| root.join(path)).collect();
        assert_eq!(embedded, on_disk);
    }
}
