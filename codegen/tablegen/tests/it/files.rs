//! Includes, and files as people save them.

use std::fs;

use opgen_tablegen::Loader;
use tempfile::TempDir;

use crate::{defs, load, messages};

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn include_dirs_come_before_neighbours_and_embedded_files() {
    let folder = folder(&[
        ("root.td", "include \"a.td\" include \"b.td\" include \"c.td\""),
        ("my dir/a.td", "def DirA;"),
        ("a.td", "def NeighbourA;"),
        ("b.td", "def NeighbourB;"),
    ]);
    let loaded = Loader::new()
        .include_dir(folder.path().join("my dir"))
        .embedded(|_| Some("def Embedded;"))
        .load_file(folder.path().join("root.td"));
    assert_eq!(defs(&loaded), "DirA() NeighbourB() Embedded()");
    let read = ["root.td", "my dir/a.td", "b.td"].map(|name| folder.path().join(name));
    assert_eq!(loaded.sources.disk_paths(), read);
    let embedded = loaded.records.as_ref().unwrap().def("Embedded").unwrap();
    assert!(loaded.sources.file(embedded.span()).is_embedded());
}

#[test]
fn an_include_can_stand_between_any_tokens_and_repeat() {
    let mut loader = Loader::new();
    loader.define("TWO").embedded(|name| match name {
        "items" => Some("1,\n#ifdef TWO\n2,\n#endif"),
        _ => Some("#ifndef G\n#define G\ninclude \"guarded\"\ndef Once;\n#endif"),
    });
    let text = r#"include "guarded" include "guarded"
        def P { list<int> l = [include "items" include "items"]; }"#;
    assert_eq!(defs(&loader.load_text("test.td", text)), "Once() P(l=[1, 2, 1, 2])");
}

#[test]
fn a_circular_include_names_its_cycle() {
    let mut loader = Loader::new();
    loader.embedded(|name| Some(if name == "a" { "include \"b\"" } else { "\ninclude \"a\"" }));
    let expected = "2:9: error: circular include: a -> b -> a
note: wrap a file in `#ifndef NAME`, `#define NAME` and `#endif` to read it once";
    assert_eq!(messages(&loader.load_file("a")), expected);
}

#[test]
fn a_missing_include_gets_the_hint_and_keeps_the_files_read() {
    let folder = folder(&[("root.td", "include \"a.td\""), ("a.td", "include \"b.td\"")]);
    let loaded = Loader::new()
        .include_hint(|name| Some(format!("write {name}")))
        .load_file(folder.path().join("root.td"));
    assert_eq!(
        messages(&loaded),
        "1:9: error: could not find include file 'b.td'\nnote: write b.td"
    );
    assert_eq!(loaded.sources.disk_paths().len(), 2);
}

#[test]
fn line_ends_marks_and_tabs_change_nothing() {
    let clean = "#ifndef A\ndef P { // 注释\n  code c = [{é\nb}];\n}\n#endif\n";
    let saved = format!("\u{feff}{}", clean.trim_end().replace('\n', "\r\n").replace(' ', "\t"));
    assert_eq!(defs(&load(clean)), "P(c=[{é\nb}])");
    assert_eq!(defs(&load(&saved)), defs(&load(clean)));
    assert_eq!(defs(&load(&clean.replace('\n', "\r"))), defs(&load(clean)));
    let wrong = "\u{feff}def P;\r\ndef Q { string s = \"日本\" # ?; }";
    assert_eq!(messages(&load(wrong)), "2:25: error: RHS of paste is not typed!");
}

#[test]
fn bytes_that_are_not_utf8_are_located() {
    let loaded = Loader::new().load_text("old.td", b"def P;\r\n// caf\xe9\r\n");
    assert_eq!(messages(&loaded), "2:7: error: 'old.td' is not UTF-8: invalid byte 0xe9");
}
