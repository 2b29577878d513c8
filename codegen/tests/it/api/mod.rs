//! Keeps `api/*.txt`, the public API of each published library, in step with the sources.
//!
//! Stable Rust has no machine-readable rustdoc, so the sources are read with `syn`. Macros are not
//! expanded: a macro's entry has what it declares, and a type's entry has the macros that name it.

mod listing;
mod modules;

use std::fs;
use std::path::Path;

use self::modules::Crate;
pub(crate) use self::modules::has;

fn check(package: &str, roots: &[&str]) {
    let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let roots: Vec<_> = roots.iter().map(|root| workspace.join(root)).collect();
    let mut source = Crate::read(&package.replace('-', "_"), &roots);
    source.borrow_from("opgen_schema", &workspace.join("runtime/schema/lib.rs"));
    let current = listing::of(&source);
    let path = workspace.join(format!("api/{package}.txt"));
    if std::env::var_os("OPGEN_BLESS").is_some() {
        fs::write(&path, &current).unwrap();
    }
    let recorded = fs::read_to_string(&path).unwrap();
    let change = recorded.lines().zip(current.lines()).find(|(old, new)| old != new);
    assert!(
        recorded.lines().eq(current.lines()),
        "the public API of {package} has changed, first at {change:#?}\n\
         Run `OPGEN_BLESS=1 cargo test -p opgen-codegen api::` and review the diff of api/. \
         A line that changes or goes may break users."
    );
}

#[test]
fn runtime() {
    check("opgen-runtime", &["runtime/lib.rs", "runtime/core/lib.rs", "runtime/transform/lib.rs"]);
}

#[test]
fn codegen() {
    check("opgen-codegen", &["codegen/src/lib.rs"]);
}

#[test]
fn tablegen() {
    check("opgen-tablegen", &["codegen/tablegen/src/lib.rs"]);
}

#[test]
fn opdefs() {
    check("opgen-opdefs", &["opdefs/lib.rs"]);
}

#[test]
fn lists_what_can_be_reached_and_nothing_else() {
    let directory = tempfile::tempdir().unwrap();
    let root = directory.path().join("lib.rs");
    let source = "
        mod a {
            #[derive(Debug)] pub struct Shown { pub x: u8, y: u8 }
            pub struct Unreached;
            impl Unreached { pub fn f() {} }
        }
        mod b {
            use crate::a::Shown;
            impl Shown { pub fn f(&self) -> &[u8] { &[] } pub(crate) fn g() {} }
        }
        #[doc(hidden)] pub mod c { pub fn hidden() {} }
        pub use a::Shown;";
    fs::write(&root, source).unwrap();
    assert_eq!(
        listing::of(&Crate::read("k", &[root])),
        "k::Shown\n  #[derive(Debug)] struct Shown { x: u8, .. }\n  fn f(&self) -> &[u8]\n"
    );
}
