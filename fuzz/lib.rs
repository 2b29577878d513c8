//! What the fuzz targets for `.td` files share.

#![cfg(feature = "td")]

use opgen_codegen::__cli::{Input, Levels, Loaded, Options, on_deep_stack};

/// Takes a `.td` file as far as it goes: records, model, lints, Rust, and the report on them.
/// Tells whether it got as far as records.
pub fn generate(text: &str) -> bool {
    on_deep_stack(|| generate_here(text)).unwrap()
}

fn generate_here(text: &str) -> bool {
    let evaluated = Input::default().loader().load_text("fuzz.td", text);
    let has_records = evaluated.records.is_some();
    let loaded = Loaded::new(evaluated);
    let options = Options { list_hooks: true, ..Options::default() };
    let (module, report) = loaded.generate(None, &Levels::default(), &options);
    let text = report.human(false);
    let is_ours = |line: &str| line.starts_with("error: the generated code is not Rust");
    assert!(!text.lines().any(is_ours), "{text}");
    assert!(module.is_some() || report.has_errors(), "a dialect was refused without an error");
    has_records
}

/// The same for definitions over `prelude.td`, whose input lies only in [`literal`]s.
pub fn generate_ods(definitions: &str) {
    let text = [include_str!("prelude.td"), definitions].concat();
    assert!(generate(&text), "TableGen refuses {definitions}");
}

/// `text` as a TableGen string literal.
pub fn literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace(['\n', '\r'], " "))
}
