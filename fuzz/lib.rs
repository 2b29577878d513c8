//! What the fuzz targets for `.td` files share.

use opgen_codegen::__cli::{Input, Levels, Loaded, Options, on_deep_stack};

/// Takes a `.td` file as far as it goes: records, model, lints, Rust, and the report on them.
pub fn generate(text: &str) {
    on_deep_stack(|| generate_here(text)).unwrap();
}

fn generate_here(text: &str) {
    let loaded = Loaded::new(Input::default().loader().load_text("fuzz.td", text));
    let options = Options { list_hooks: true, ..Options::default() };
    let (module, report) = loaded.generate(None, &Levels::default(), &options);
    let report = report.human(false);
    let is_ours = |line: &str| line.starts_with("error: the generated code is not Rust");
    assert!(!report.lines().any(is_ours), "{report}");
    assert!(module.is_some() || report.contains("error"), "a dialect was refused without an error");
}

/// `text` as a TableGen string literal.
pub fn literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " "))
}

/// A dialect, and a type that the definitions after it can name.
pub const DIALECT: &str = r#"
include "mlir/IR/OpBase.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
def T : TypeDef<D, "T"> { let mnemonic = "t"; let parameters = (ins "int":$n); let assemblyFormat = "`<` $n `>`"; }
"#;
