//! The other modules' cases, held against `llvm-tblgen`.

use std::path::Path;
use std::process::{Command, Output};

use crate::{errors, load, operators, statements};

fn llvm_tblgen(source: &str) -> Output {
    let config = Command::new("llvm-config-22").arg("--bindir").output().unwrap();
    let program = Path::new(str::from_utf8(&config.stdout).unwrap().trim()).join("llvm-tblgen");
    let file = tempfile::NamedTempFile::new().unwrap();
    // It refuses a directive on a last line that has no line break.
    std::fs::write(&file, format!("{}\n", source.strip_suffix('\n').unwrap_or(source))).unwrap();
    Command::new(program).arg(file.path()).output().unwrap()
}

#[test]
#[ignore = "needs LLVM 22"]
fn defs_print_the_same() {
    let statements = statements::CASES.iter().map(|(source, _)| source.to_string());
    for source in operators::sources().map(|(source, _)| source).chain(statements) {
        let theirs = llvm_tblgen(&source);
        assert!(theirs.status.success(), "{source}\n{}", String::from_utf8_lossy(&theirs.stderr));
        let theirs = String::from_utf8(theirs.stdout).unwrap();
        let records = load(&source).records.unwrap();
        let mut defs: Vec<_> = records.defs().collect();
        defs.sort_by_key(|def| def.name());
        let ours: String = defs.iter().map(|def| format!("def {def}")).collect();
        assert_eq!(ours, theirs.split_once("Defs -----------------\n").unwrap().1, "{source}");
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn first_errors_are_on_the_same_line() {
    for (source, ours) in errors::CASES {
        let theirs = String::from_utf8_lossy(&llvm_tblgen(source).stderr).into_owned();
        let first = theirs.lines().find(|line| line.contains(": error: "));
        assert_eq!(
            first.and_then(|line| line.split(':').nth(1)),
            ours.split(':').next(),
            "{source}"
        );
    }
}
