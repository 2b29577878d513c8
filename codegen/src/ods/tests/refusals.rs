//! Each def of these files has one kind of mistake, or none. A file is read whole, so that the
//! snapshots also show that no def hides another.

use std::fmt::Write;
use std::process::Command;

use super::load;
use crate::ods::Span;

const OP_FORMATS: &str = include_str!("op_formats.td");
const DATA_FORMATS: &str = include_str!("data_formats.td");
const DEFINITIONS: &str = include_str!("definitions.td");

/// The defs that follow the first blank line, each with its name.
fn cases(text: &str) -> impl Iterator<Item = (&str, String)> {
    let (_, defs) = text.split_once("\n\n").unwrap();
    defs.split("def ").skip(1).map(|def| (def.split_once(' ').unwrap().0, format!("def {def}")))
}

/// The findings in the order of their defs, each place shown by the text that it covers.
fn findings(text: &str) -> String {
    let (_, mut findings, sources) = load(text);
    findings.sort_by_key(|finding| finding.def.span);
    let quote = |span: Option<Span>| {
        span.map_or(String::new(), |span| {
            let at = sources.locate(span);
            format!("«{}» ", &at.file.text()[at.range])
        })
    };
    let mut listing = String::new();
    for finding in &findings {
        let diagnostic = &finding.diagnostic;
        writeln!(listing, "{}: {:?}", finding.def.name, finding.kind).unwrap();
        writeln!(listing, "  {}{}", quote(diagnostic.span), diagnostic.message).unwrap();
        for note in &diagnostic.notes {
            writeln!(listing, "  {}{}", quote(note.span), note.message).unwrap();
        }
    }
    for (name, _) in cases(text).filter(|(name, _)| !name.starts_with("Uses")) {
        let is_refused = findings.iter().any(|finding| finding.def.name == name);
        assert_eq!(is_refused, !name.starts_with("Ok"), "{name}\n{listing}");
    }
    listing
}

#[test]
fn op_formats() {
    insta::assert_snapshot!(findings(OP_FORMATS));
}

#[test]
fn data_formats() {
    insta::assert_snapshot!(findings(DATA_FORMATS));
}

#[test]
fn definitions() {
    insta::assert_snapshot!(findings(DEFINITIONS));
}

#[test]
fn unusable() {
    insta::assert_snapshot!(findings(include_str!("unusable.td")));
}

#[test]
#[ignore = "needs LLVM 22"]
fn mlir_tblgen_refuses_the_same_defs() {
    let llvm_dir = |flag| {
        let output = Command::new("llvm-config-22").arg(flag).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };
    let (tblgen, include) = (llvm_dir("--bindir") + "/mlir-tblgen", llvm_dir("--includedir"));
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut differences = Vec::new();
    for text in [OP_FORMATS, DATA_FORMATS, DEFINITIONS] {
        let (header, _) = text.split_once("\n\n").unwrap();
        for (name, def) in cases(text) {
            std::fs::write(&file, format!("{header}\n{def}")).unwrap();
            let backend = match text {
                DATA_FORMATS => "-gen-attrdef-defs",
                _ if def.contains(" : T") => "-gen-typedef-defs",
                _ => "-gen-op-defs",
            };
            let run = Command::new(&tblgen)
                .args([backend, "-I", &include])
                .arg(file.path())
                .output()
                .unwrap();
            if run.status.success() != name.starts_with("Ok") {
                differences.push(format!("{name}: {}", String::from_utf8_lossy(&run.stderr)));
            }
        }
    }
    assert!(differences.is_empty(), "{differences:#?}");
}
