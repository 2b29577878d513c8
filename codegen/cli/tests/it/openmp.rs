//! The two OpenMP back ends of `opgen-tblgen`.

use std::fs;
use std::process::Command;

const CLAUSES: &str = r#"include "opgen/dialects/OpenMPBase.td"
def OpenMP_TileClause : OpenMP_Clause<0, 0, 0, 0, 0> {
  let arguments = (ins Variadic<Index>:$tile_vars, OptionalAttr<DenseI64ArrayAttr>:$tile_2d, ElementsAttr:$mask);
  let description = "Tiles.";
}
def OpenMP_Loop10Op : OpenMP_Op<"loop10", clauses = [OpenMP_TileClause]> { let description = "Ten."; }
def OpenMP_Loop9Op : OpenMP_Op<"loop9", clauses = [OpenMP_TileClause]> {
  let description = clausesDescription;
  let arguments = (ins Variadic<Index>:$tile_vars, OptionalAttr<DenseI64ArrayAttr>:$tile_2d);
}
"#;

/// The exit status, standard output, and the first line of each diagnostic.
fn run(backend: &str, text: &str) -> (i32, String, Vec<String>) {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("a.td"), text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_opgen-tblgen"));
    let output = command.current_dir(&directory).args([backend, "a.td"]).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    let diagnostics = errors.lines().filter(|line| line.starts_with("a.td:")).map(String::from);
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        diagnostics.collect(),
    )
}

#[test]
fn lost_parts_of_clauses_are_reported_by_op_name() {
    let (status, text, diagnostics) = run("--verify-openmp-ops", CLAUSES);
    assert_eq!((status, &*text), (1, ""));
    let expected = [
        "a.td:7:5: warning: 'Tile' clause-defined argument 'ElementsAttr:$mask' not present in operation. \
         Consider `dag arguments = !con(clausesArgs, ...)` or explicitly skipping this field.",
        "a.td:6:5: error: 'Tile' clause-defined `description` not present in operation. \
         Consider concatenating `clausesDescription` or explicitly skipping this field.",
    ];
    assert_eq!(diagnostics, expected);
}

#[test]
fn clause_structs_are_written_in_cpp() {
    let (status, text, diagnostics) = run("--gen-openmp-clause-ops", CLAUSES);
    let expected = "namespace mlir::omp {

struct TileClauseOps {
  ::llvm::SmallVector<::mlir::Value> tileVars;
  ::llvm::SmallVector<int64_t> tile_2d;
  ::mlir::ElementsAttr mask;
};

namespace detail {
template <typename... Mixins>
struct Clauses : public Mixins... {};
} // namespace detail

using Loop9Operands = detail::Clauses<TileClauseOps>;

using Loop10Operands = detail::Clauses<TileClauseOps>;

} // namespace mlir::omp
";
    assert_eq!((status, &*text), (0, expected));
    let warning = "a.td:2:5: warning: could not infer array-like attribute element type for argument \
                   'mask', will use bare `storageType`";
    assert_eq!(diagnostics, [warning]);
}

#[test]
fn an_argument_that_can_have_no_field_is_an_error() {
    for (argument, why) in [
        ("I32", "has no name"),
        ("I32Attr", "must have a name"),
        ("3:$mask", "but is the value `3`"),
    ] {
        let text = CLAUSES.replace("ElementsAttr:$mask", argument);
        let (status, _, diagnostics) = run("--gen-openmp-clause-ops", &text);
        assert!(status == 1 && diagnostics.iter().any(|it| it.contains(why)), "{diagnostics:?}");
    }
}
