//! `opgen verify`: its flags, its formats, and which files it reports on.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

const BASE: &str = r#"include "mlir/IR/OpBase.td"
def Toy : Dialect { let name = "toy"; }
class List<string mnemonic> : Op<Toy, mnemonic> {
  let arguments = (ins Variadic<I32>:$items);
  let assemblyFormat = "$items attr-dict";
}
"#;

/// An op with a warning, for a file that includes [`BASE`].
const WARNS: &str = r#"include "base.td"
def SumOp : Op<Toy, "sum"> {
  let arguments = (ins Optional<I32>:$a);
  let assemblyFormat = "attr-dict" # " $a";
}
"#;

const WARNING: &str = "[ambiguous-format]: `toy.sum` before `%next = ...` is misread: \
                       `$a` is absent, and the parser takes the result of the next op for it\n";

struct Project(crate::project::Project);

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        Self(crate::project::Project::new(&[&[("base.td", BASE)], files].concat()))
    }

    fn command(&self, arguments: &str) -> Command {
        self.0.command(&["verify"].into_iter().chain(arguments.split(' ')).collect::<Vec<_>>())
    }

    /// The exit status and standard error.
    fn verify(&self, arguments: &str) -> (i32, String) {
        let output = self.command(arguments).output().unwrap();
        assert_eq!(output.stdout, b"");
        (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    fn short(&self, arguments: &str) -> (i32, String) {
        self.verify(&format!("--message-format short {arguments}"))
    }
}

#[test]
fn a_clean_file_prints_nothing() {
    assert_eq!(Project::new(&[]).verify("base.td"), (0, String::new()));
}

#[test]
fn the_last_level_for_a_lint_counts() {
    let project = Project::new(&[("a.td", WARNS)]);
    let warning = (0, format!("a.td:4:40: warning{WARNING}"));
    let error = (1, format!("a.td:4:40: error{WARNING}"));
    let silent = (0, String::new());
    for (flags, expected) in [
        ("a.td", &warning),
        ("a.td --deny warnings", &error),
        ("a.td --allow warnings", &silent),
        ("a.td --deny warnings --allow ambiguous-format", &silent),
        ("a.td --allow ambiguous-format --deny ambiguous-format", &error),
        ("a.td --deny ambiguous-format --warn unknown-op,ambiguous_format", &warning),
    ] {
        assert_eq!(&project.short(flags), expected, "{flags}");
    }
}

#[test]
fn an_unknown_lint_is_a_wrong_call() {
    let (status, error) = Project::new(&[]).verify("base.td --deny ambigous-format");
    assert_eq!(status, 2);
    let message = "error: no lint is called `ambigous-format`; did you mean `ambiguous-format`?";
    assert_eq!(error.lines().next(), Some(message));
}

#[test]
fn a_dialect_can_silence_a_lint_for_its_ops() {
    let base =
        BASE.replace(r#""toy";"#, r#""toy"; list<string> opgenAllow = ["ambiguous-format"];"#);
    let project = Project::new(&[("base.td", &base), ("a.td", WARNS)]);
    assert_eq!(project.verify("a.td --deny warnings"), (0, String::new()));
}

#[test]
fn warnings_in_included_files_stay_out_of_the_way() {
    let project = Project::new(&[("a.td", WARNS), ("all.td", "include \"a.td\"\n")]);
    let note = "note: --show-included would add 1 finding from included files\n";
    assert_eq!(project.verify("all.td --deny warnings"), (0, note.into()));
    let shown = (0, format!("a.td:4:40: warning{WARNING}"));
    assert_eq!(project.short("all.td --show-included"), shown);
    assert_eq!(project.short("all.td a.td --show-included"), shown);
}

#[test]
fn errors_in_included_files_count_in_the_same_dialect() {
    let project = Project::new(&[
        ("a.td", "include \"base.td\"\ndef AOp : Op<Toy, \"a\">;\ndef BOp : Op<Toy, \"a\">;\n"),
        ("same.td", "include \"a.td\"\ndef COp : Op<Toy, \"c\">;\n"),
        ("other.td", "include \"a.td\"\ndef Other : Dialect { let name = \"other\"; }\n"),
    ]);
    let error = "a.td:3:20: error[duplicate-mnemonic]: `AOp` and `BOp` are both called `toy.a`\n";
    assert_eq!(project.short("same.td"), (1, error.into()));
    assert_eq!(project.short("other.td"), (0, String::new()));
}

#[test]
fn an_inherited_mistake_is_reported_at_the_def() {
    let project = Project::new(&[("a.td", "include \"base.td\"\ndef AllOp : List<\"all\">;\n")]);
    let (status, output) = project.verify("a.td --message-format json");
    let mut finding: Value = serde_json::from_str(&output).unwrap();
    let rendered = finding.as_object_mut().unwrap().remove("rendered").unwrap();
    let span = |file, line, column, end_column| json!({"file": file, "line": line, "column": column, "end_line": line, "end_column": end_column});
    let expected = json!({
        "level": "warning",
        "lint": "ambiguous-format",
        "message": "`toy.all` before `%next = ...` is misread: \
                    `$items` is absent, and the parser takes the result of the next op for it",
        "span": span("a.td", 2, 5, 10),
        "notes": [
            {
                "level": "help",
                "message": "put `$items` between brackets, or in a group that starts with a keyword",
                "span": null,
            },
            {"level": "note", "message": "`AllOp` inherits it from here", "span": span("base.td", 5, 25, 31)},
        ],
    });
    assert_eq!((status, finding), (0, expected));
    assert_eq!(
        project.verify("a.td").1,
        format!("{}\n\nfound 1 warning\n", rendered.as_str().unwrap())
    );
}

#[test]
fn a_missing_llvm_include_says_to_pass_a_directory() {
    let project = Project::new(&[("a.td", "include \"mlir/Dialect/GPU/IR/GPUBase.td\"\n")]);
    let (status, error) = project.verify("a.td");
    assert_eq!(status, 1);
    assert!(error.contains("help: opgen's own prelude lacks this file; pass -I"), "{error}");
}

#[test]
fn a_closed_pipe_does_not_change_the_verdict() {
    let project = Project::new(&[("a.td", WARNS)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status =
        project.command("a.td --deny warnings").stderr(Stdio::from(writer)).status().unwrap();
    assert_eq!(status.code(), Some(1));
}
