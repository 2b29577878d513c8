//! Runs each `.mlir` file under `tests/passes/`.
//!
//! The first line is `// FLAGS: ...`, and the next may be `// DIALECTS: ...`, which must be built. The rest is split at
//! `// -----`. Each part must become what follows its `// BECOMES`, or stay as it is if it has none.

use std::path::Path;

use crate::files::{files_under, tool};

fn print(flags: &[&str], text: &str) -> String {
    let outcome = tool().run(&[&["--allow-unregistered-dialect"], flags].concat(), text);
    outcome.output + &outcome.diagnostics
}

#[test]
fn each_part_becomes_what_it_says() {
    let built = print(&["--show-dialects"], "");
    let (mut parts, mut failures) = (0, Vec::new());
    for path in files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/passes")) {
        let text = std::fs::read_to_string(&path).unwrap();
        let words = |name| {
            text.lines()
                .filter_map(move |line| line.strip_prefix(name))
                .flat_map(str::split_whitespace)
        };
        if !words("// DIALECTS:")
            .all(|dialect| built.split([',', ' ', '\n']).any(|it| it == dialect))
        {
            continue;
        }
        let flags: Vec<_> = words("// FLAGS:").collect();
        let printing: Vec<_> =
            flags.iter().copied().filter(|it| it.starts_with("--mlir-print")).collect();
        for part in text.split("// -----") {
            let (input, output) = part.split_once("// BECOMES").unwrap_or((part, part));
            let (found, expected) = (print(&flags, input), print(&printing, output));
            let serial = print(&[&flags[..], &["--mlir-disable-threading"]].concat(), input);
            if found != expected || found != serial || !found.contains("module") {
                failures.push(format!("{}: expected\n{expected}found\n{found}", path.display()));
            }
            parts += 1;
        }
    }
    assert!(parts > 0 && failures.is_empty(), "{}", failures.join("\n"));
}
