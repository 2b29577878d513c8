//! Holds the embedded `.td` files against LLVM's.

mod dialects;
mod outline;
mod prelude;

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use opgen_tablegen::{Loader, Records};

static LLVM_INCLUDE: LazyLock<PathBuf> = LazyLock::new(|| {
    let output = Command::new("llvm-config-22").arg("--includedir").output();
    let stdout = output.expect("llvm-config-22 should be on the PATH").stdout;
    String::from_utf8(stdout).unwrap().trim().into()
});

/// A loader that sees only the embedded files.
fn over_ours() -> Loader {
    let mut loader = Loader::new();
    loader.embedded(opgen_opdefs::file);
    loader
}

/// A loader that takes from LLVM every file that LLVM has.
fn over_llvm() -> Loader {
    let mut loader = over_ours();
    loader.include_dir(&*LLVM_INCLUDE);
    loader
}

fn embedded_under(directory: &str) -> impl Iterator<Item = &'static str> {
    opgen_opdefs::files().map(|(path, _)| path).filter(move |path| path.starts_with(directory))
}

fn including<'a>(paths: impl IntoIterator<Item = &'a str>) -> String {
    paths.into_iter().map(|path| format!("include \"{path}\"\n")).collect()
}

/// The records of `text`, which must draw no diagnostic.
#[track_caller]
fn load(loader: &Loader, text: &str) -> Records {
    let loaded = loader.load_text("test.td", text);
    let messages = loaded.diagnostics.iter().map(|diagnostic| {
        let file = diagnostic.span.map(|span| loaded.sources.file(span).path());
        let line = diagnostic.span.map(|span| loaded.sources.locate(span).line);
        format!("{file:?}:{line:?}: {}", diagnostic.message)
    });
    assert_none(messages.collect());
    loaded.records.unwrap()
}

#[track_caller]
fn assert_none(problems: Vec<String>) {
    assert!(problems.is_empty(), "{} problems:\n{}", problems.len(), problems.join("\n"));
}

#[test]
fn each_file_loads_alone() {
    for path in embedded_under("").filter(|path| !path.starts_with("opgen/prelude/")) {
        load(&over_ours(), &including([path]));
    }
}

#[test]
fn rust_methods_are_named_by_their_signatures() {
    let records = load(
        &over_ours(),
        r#"include "opgen/Rust.td"
        def Plain : RustMethod<"", "fn cost(&self, cx: &Context) -> u64">;
        def Generic : RustMethod<"", [{ fn inputs<'a>(&self, cx: &'a Context) -> &'a [Value] }]>;
        "#,
    );
    let name = |def| records.def(def).unwrap().value("name").unwrap().as_str().unwrap();
    assert_eq!([name("Plain"), name("Generic")], ["cost", "inputs"]);
}
