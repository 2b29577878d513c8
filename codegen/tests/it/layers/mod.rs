//! Holds the modules of each package to their order: a module uses only those before it.
//!
//! `docs/architecture.md` explains the order. Modules in one string are one layer, and may use each other.

mod sources;

use std::collections::BTreeSet;
use std::path::Path;

use self::sources::Package;

/// A file, or `*` for any, and what it takes from later layers.
type Exception = (&'static str, &'static [&'static str]);

const CORE: &[&str] = &[
    "sync",
    "stack",
    "lexer",
    "affine attributes carried context diagnostics element identifier intern invalid ir location reports threads \
     types view",
    "arithmetic",
    "decline",
    "verify_state",
    "interface",
    "def",
    "interfaces",
    "dominance",
    "replacer",
    "symbol_uses",
    "rewriting",
    "indices",
    "verify",
    "hooks text",
    "link",
    "builtin",
    "bytecode",
];

const CORE_EXCEPTIONS: &[Exception] = &[
    // An op, a type and an attribute point at their definitions, and the context owns the tables of those.
    ("ir/kind.rs", &["def::OpDef", "def::OpKey", "def::slots::Fillings", "interface::Implemented"]),
    ("ir/state.rs", &["def::OpDef"]),
    ("types/mod.rs", &["def::DataDef", "def::Params"]),
    ("attributes/mod.rs", &["def::DataDef", "def::Params"]),
    ("context.rs", &["def::RegisteredDialect", "interface::Interfaces"]),
    // A definition points at its hooks, some of which read and write text. The core lends one such hook itself.
    (
        "def/code.rs",
        &["text::Parser", "text::Printer", "text::format::Directive", "text::format::built_in"],
    ),
    // A diagnostic shows a type, an attribute or an op.
    ("*", &[".display"]),
    ("verify/mod.rs", &["text::PrintOptions", ".to_text"]),
    // What no registered dialect defines is made from its text, and compared by it.
    ("carried.rs", &["text::Printer"]),
    ("def/expr/known.rs", &["Type::parse"]),
    // A rule's constraint may ask for an op's effects, or for the constant that it folds to.
    ("def/expr/functions/rules.rs", &[".is_effect_free"]),
    // Public paths that lie before what they name.
    ("interfaces/mod.rs", &["text::function::parse_function", "text::function::print_function"]),
    ("text/mod.rs", &["builtin::ModuleOp"]),
];

/// Each use that goes against `layers` and is no exception, and each exception that is not needed.
fn breaches(root: &Path, layers: &[&str], exceptions: &[Exception]) -> Vec<String> {
    let layer = |module: &str| {
        let found = layers.iter().position(|layer| layer.split(' ').any(|it| it == module));
        found.unwrap_or_else(|| panic!("give the module `{module}` its place among the layers"))
    };
    let listed =
        exceptions.iter().flat_map(|&(file, names)| names.iter().map(move |&it| (file, it)));
    let listed: BTreeSet<_> = listed.collect();
    let (mut unused, mut found) = (listed.clone(), Vec::new());
    let package = Package::read(root);
    for file in &package.files {
        let own = layer(&file.module);
        for (name, modules) in package.uses(file) {
            if modules.iter().all(|module| layer(module) > own) {
                match listed.iter().find(|it| it.1 == name && [&*file.path, "*"].contains(&it.0)) {
                    Some(exception) => _ = unused.remove(exception),
                    None => found.push(format!("{} uses {name}", file.path)),
                }
            }
        }
    }
    found.extend(unused.iter().map(|(file, name)| format!("{file} no longer uses {name}")));
    found
}

fn check(root: &str, layers: &[&str], exceptions: &[Exception]) {
    let found =
        breaches(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(root), layers, exceptions);
    assert!(found.is_empty(), "the layers of {root} do not hold:\n{}", found.join("\n"));
}

#[test]
fn core() {
    check("runtime/core", CORE, CORE_EXCEPTIONS);
}

#[test]
fn transform() {
    check("runtime/transform", &["pass", "rewrite", "dataflow", "conversion", "passes"], &[]);
}

#[test]
fn runtime() {
    check("runtime", &["dialects", "lowering", "translate", "opt"], &[]);
}

#[test]
fn tablegen() {
    let layers = "beside escapes limits spelling source diagnostic preprocess syntax store records index eval";
    check("codegen/tablegen/src", &[each(layers), vec!["loader tooling"]].concat(), &[]);
}

#[test]
fn generator() {
    let layers = "stack report ods lower openmp lint load emit generate hook_list markdown places analysis cargo config";
    check("codegen/src", &each(layers), &[]);
}

#[test]
fn program() {
    let layers = "uri input project edit report verify generate hooks doc new opt diff lsp";
    check("codegen/cli/src/bin/opgen", &each(layers), &[]);
}

/// A layer for each module.
fn each(modules: &str) -> Vec<&str> {
    modules.split(' ').collect()
}

#[test]
fn sees_paths_exports_and_methods() {
    let directory = tempfile::tempdir().unwrap();
    let low = "
        use crate::{Exported, high::{self as other, Named}};
        pub struct Low;
        fn f(low: Low) { low.added(); low.both(); Low::made(); super::high::g(); }
        impl Low { fn both(self) {} }
        #[cfg(test)] mod tests { use crate::high::Tested; }";
    let high = "
        use crate::low::Low;
        impl Low { pub fn added(self) {} pub fn made() {} }
        impl Named { pub fn both(self) {} }";
    let root = "mod low; mod high; pub use high::Exported;";
    for (name, text) in [("lib.rs", root), ("low.rs", low), ("high.rs", high)] {
        std::fs::write(directory.path().join(name), text).unwrap();
    }
    assert_eq!(
        breaches(directory.path(), &["low", "high"], &[("low.rs", &["high", "high::Gone"])]),
        [
            "low.rs uses .added",
            "low.rs uses Low::made",
            "low.rs uses high::Exported",
            "low.rs uses high::Named",
            "low.rs uses high::g",
            "low.rs no longer uses high::Gone",
        ]
    );
}
