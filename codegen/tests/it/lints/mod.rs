//! The lints, their exact messages, and the manual that shows them.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use crate::assert_fresh;
use opgen_codegen::__cli::{Input, Levels, Lint, Loaded, Scope};
use opgen_codegen::{Config, Level};

fn directory() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/lints")
}

/// Loads `text`, to which the files of this directory are embedded so that no message has their path.
fn load(text: &str) -> Loaded {
    let mut loader = Input::default().loader();
    loader.embedded(|path| match path {
        "Demo.td" => Some(include_str!("Demo.td")),
        "DemoOps.td" => Some(include_str!("DemoOps.td")),
        "Delay.td" => Some(include_str!("Delay.td")),
        _ => opgen_opdefs::file(path),
    });
    Loaded::new(loader.load_text("example.td", text))
}

/// Each example must trip its own lint and no other, and the manual must have the whole message.
#[test]
fn manual_shows_each_lint_with_its_exact_message() {
    let examples = include_str!("examples.td").replace("\r\n", "\n");
    let mut page =
        include_str!("manual.md").replace("\r\n", "\n") + "\n| Lint | Default |\n|---|---|\n";
    let default = |lint: Lint| {
        format!("{}{}", lint.default_level(), if lint.is_fatal() { ", fatal" } else { "" })
    };
    for &lint in Lint::ALL {
        writeln!(page, "| [`{0}`](#{0}) | {1} |", lint.name(), default(lint)).unwrap();
    }
    for &lint in Lint::ALL {
        let name = lint.name();
        let example = examples
            .split("//--- ")
            .find_map(|section| section.strip_prefix(name)?.strip_prefix('\n'));
        let example = example.unwrap_or_else(|| panic!("examples.td lacks `{name}`")).trim_end();
        let include = if example.contains("OpenMP_") { "Delay.td" } else { "Demo.td" };
        let text = format!("include \"{include}\"\n{example}\n");

        let mut levels = Levels::default();
        if lint.default_level() == Level::Allow {
            levels.set(name, Level::Warn).unwrap();
        }
        let loaded = load(&text);
        let report = loaded.check(&levels, Scope::RootFile);
        let output = report.human(false);
        let found: Vec<_> = report.entries.iter().map(|entry| entry.lint).collect();
        assert_eq!(found, [Some(name)], "{output}");

        writeln!(page, "\n### {name}\n\nDefault: {}.\n\n{}\n", default(lint), lint.explanation())
            .unwrap();
        writeln!(page, "```tablegen\n{text}```\n\n```text\n{}\n```", output.trim_end()).unwrap();
    }
    assert_fresh(&directory().join("../../../../docs/lints.md"), &page);
}

/// A line of `file` that has a finding is followed by its message, after `//~`. Any other line is clean.
fn check_marked(file: &str) {
    let path = directory().join(file);
    let marked = fs::read_to_string(&path).unwrap();
    let lines: Vec<&str> = marked.lines().filter(|line| !line.starts_with("//~")).collect();
    let loaded = load(&lines.join("\n"));
    let report = loaded.check(&Levels::default(), Scope::RootFile);
    let mut findings = report.entries.iter().map(|entry| entry.short(report.sources)).peekable();

    let mut expected = String::new();
    for (number, line) in (1..).zip(lines) {
        writeln!(expected, "{line}").unwrap();
        let place = format!("example.td:{number}:");
        while let Some(finding) = findings.next_if(|finding| finding.starts_with(&place)) {
            writeln!(expected, "//~ {}", &finding[place.len()..]).unwrap();
        }
    }
    assert_eq!(findings.next(), None);
    assert_fresh(&path, &expected);
}

#[test]
fn op_formats() {
    check_marked("op_formats.td");
}

#[test]
fn data_formats() {
    check_marked("data_formats.td");
}

#[test]
fn consistency() {
    check_marked("consistency.td");
}

#[test]
fn rules() {
    check_marked("rules.td");
}

#[test]
fn clauses() {
    check_marked("clauses.td");
}

#[test]
fn bundled_dialects_are_clean() {
    let is_included = |path| {
        let mut ours = opgen_opdefs::files().filter(|(path, _)| path.starts_with("opgen/"));
        ours.any(|(_, text)| text.contains(&format!("\ninclude \"{path}\"")))
    };
    let paths = opgen_opdefs::files().map(|(path, _)| path);
    for path in paths.filter(|&path| path.starts_with("opgen/dialects/") && !is_included(path)) {
        let loaded = Input::default().load(Path::new(path));
        assert_eq!(loaded.check(&Levels::default(), Scope::AllFiles).human(false), "", "in {path}");
    }
}

/// Neither a level, nor `opgenAllow`, nor lying in an included file lets a fatal mistake into generated code.
#[test]
fn a_fatal_lint_always_stops_generation() {
    let project = tempfile::tempdir().unwrap();
    let ops = r#"
        def AOp : Demo_Op<"a">;
        def BOp : Demo_Op<"a">, Allow<["duplicate-mnemonic"]>;
    "#;
    fs::write(project.path().join("ops.td"), format!("include \"Demo.td\"\n{ops}")).unwrap();
    fs::write(project.path().join("root.td"), "include \"ops.td\"\n").unwrap();
    let mut config = Config::new();
    config.include_dir(directory()).dialect("demo").lint("duplicate-mnemonic", Level::Allow);
    let error = config.generate(project.path().join("root.td")).err().unwrap().to_string();
    let message = "error[duplicate-mnemonic]: `AOp` and `BOp` are both called `demo.a`";
    assert_eq!(error.lines().next(), Some(message));
}

/// The findings for an op whose format is `count` optional groups, and then the first one's keyword.
fn after_groups(count: usize) -> Vec<String> {
    let arguments: Vec<_> = (0..count).map(|i| format!("UnitAttr:$a{i}")).collect();
    let groups: String = (0..count).map(|i| format!("(`k{i}` $a{i}^)? ")).collect();
    let loaded = load(&format!(
        "include \"Demo.td\"\ndef AOp : Demo_Op<\"a\"> {{ let arguments = (ins {});\n\
         let assemblyFormat = \"{groups} `k0` attr-dict\"; }}",
        arguments.join(", ")
    ));
    let report = loaded.check(&Levels::default(), Scope::RootFile);
    report.entries.iter().map(|entry| entry.diagnostic.message.clone()).collect()
}

#[test]
fn a_run_of_optional_groups_is_checked_or_said_not_to_be() {
    let misread = "`demo.a k0` is misread: the `k0` group is absent, and the parser takes the `k0` that follows for it";
    assert_eq!(after_groups(100), [misread]);
    let unchecked = "what follows the `k0` group is not checked: there are more than 1024 ways to print nothing";
    assert_eq!(after_groups(1025), [unchecked]);
}

#[test]
fn a_long_line_is_cut_around_the_finding_and_keeps_its_column() {
    let comment = format!("/*{}*/", "é".repeat(5000));
    let loaded = load(&format!("{comment} def A : Missing; {comment}"));
    let text = loaded.check(&Levels::default(), Scope::RootFile).human(false);
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines[1], " --> example.td:1:5014", "{text}");
    let column = |line: &str, of: &str| line.split_once(of).unwrap().0.chars().count();
    assert_eq!(column(lines[3], "Missing"), column(lines[4], "^^^^^^^"), "{text}");
    assert!(lines[3].starts_with("1 | ...") && lines[3].ends_with("..."), "{text}");
}
