//! `opgen-core` has no build script, so the code of its one dialect is kept in the tree.

use std::path::Path;

use opgen_codegen::__cli::{Input, Levels, Options};

#[test]
fn the_code_of_the_builtin_dialect_is_fresh() {
    let loaded = Input::default().load(Path::new("mlir/IR/BuiltinOps.td"));
    let (module, report) =
        loaded.generate(Some("builtin"), &Levels::default(), &Options::default());
    let module = module.unwrap_or_else(|| panic!("{}", report.human(false)));
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../runtime/core/builtin/generated.rs");
    crate::assert_fresh(&file, &module.code());
}
