//! Runs each `.mlir` file under `tests/ir/`.
//!
//! A file is split at `// -----`. A part with `expected-*` comments must give exactly those diagnostics. Any other part
//! must be valid, must print the same after a trip through either form, and must print the text of its `// PRINTS:`
//! comments in order. A first line `// FLAGS: ...` adds flags, and `// DIALECTS: ...` skips the file unless they are
//! all built.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use opgen_runtime::opt::{Outcome, Tool};
use opgen_runtime::text::Source;

const GENERIC: &str = "--mlir-print-op-generic";

pub fn tool() -> Tool<'static> {
    Tool::new("opgen-opt", opgen_runtime::dialects::register_all)
}

pub fn files_under(directory: &Path) -> Vec<PathBuf> {
    let entries = directory.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = entries
        .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] })
        .collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "mlir"));
    files.sort();
    files
}

/// What follows `// name:` on each line that starts so.
fn comments<'a>(text: &'a str, name: &str) -> impl Iterator<Item = &'a str> {
    text.lines().filter_map(move |line| {
        Some(line.trim_start().strip_prefix("// ")?.strip_prefix(name)?.strip_prefix(':')?.trim())
    })
}

/// Calls `check` with the flags and text of each part of each file, and fails with all its complaints.
fn for_each_part(check: impl Fn(&[&str], &str, Source<'_>) -> Result<(), String>) {
    let shown = tool().run(&["--show-dialects"], "").output;
    let built: Vec<_> =
        shown.trim_start_matches("Available Dialects: ").trim().split(',').collect();
    let (mut parts, mut failures) = (0, Vec::new());
    for path in files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ir")) {
        let (name, text) = (path.display().to_string(), std::fs::read_to_string(&path).unwrap());
        if !comments(&text, "DIALECTS")
            .flat_map(str::split_whitespace)
            .all(|dialect| built.contains(&dialect))
        {
            continue;
        }
        let mut flags = vec!["--allow-unregistered-dialect"];
        flags.extend(comments(&text, "FLAGS").flat_map(str::split_whitespace));
        let mut line = 1;
        for part in text.split("// -----") {
            let result = check(&flags, part, Source::new(&name, part).first_line(line));
            failures.extend(result.err().map(|why| format!("{name}:{line}: {why}")));
            line += part.matches('\n').count() as u32;
            parts += 1;
        }
    }
    assert!(
        parts > 0 && failures.is_empty(),
        "{} of {parts} parts failed\n\n{}",
        failures.len(),
        failures.join("\n\n")
    );
}

fn run<'s>(flags: &[&str], more: &[&str], source: impl Into<Source<'s>>) -> Result<String, String> {
    let Outcome { success, output, diagnostics, .. } = tool().run(&[flags, more].concat(), source);
    if success { Ok(output) } else { Err(format!("refused\n{diagnostics}")) }
}

fn same(what: &str, expected: &str, found: &str) -> Result<(), String> {
    if expected == found {
        Ok(())
    } else {
        Err(format!("{what}\n--- expected\n{expected}--- found\n{found}"))
    }
}

#[test]
fn files_print_and_fail_as_they_say() {
    for_each_part(|flags, text, source| {
        let printed = run(flags, &["--verify-diagnostics"], source)?;
        if text.contains("expected-") {
            return Ok(());
        }
        let generic = run(flags, &[GENERIC], source)?;
        same(
            "the generic form reads back as something else",
            &printed,
            &run(flags, &[], &generic)?,
        )?;
        same(
            "the custom form reads back as something else",
            &generic,
            &run(flags, &[GENERIC], &printed)?,
        )?;
        let find =
            |rest: &'_ str, wanted: &str| rest.find(wanted).map(|start| start + wanted.len());
        let end = comments(text, "PRINTS")
            .try_fold(0, |at, wanted| Ok(at + find(&printed[at..], wanted).ok_or(wanted)?));
        end.map(drop).map_err(|wanted: &str| format!("does not print `{wanted}`\n{printed}"))
    });
}

/// A part with a `// NOT-MLIR: why` comment is one where opgen differs on purpose.
#[test]
#[ignore = "needs LLVM 22"]
fn mlir_opt_agrees_with_the_files() {
    for_each_part(|flags, text, _| {
        if comments(text, "NOT-MLIR").next().is_some() {
            return Ok(());
        }
        let mut command = Command::new("mlir-opt-22");
        command
            .args(flags)
            .arg("--verify-diagnostics")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().expect("mlir-opt-22 is on the path");
        std::io::Write::write_all(&mut child.stdin.take().unwrap(), text.as_bytes()).unwrap();
        let theirs = child.wait_with_output().unwrap();
        if !theirs.status.success() {
            return Err(format!("mlir-opt refused\n{}", String::from_utf8_lossy(&theirs.stderr)));
        }
        let ours = run(flags, &["--verify-diagnostics"], Source::new("<stdin>", text))?;
        same("mlir-opt prints something else", &String::from_utf8_lossy(&theirs.stdout), &ours)
    });
}
