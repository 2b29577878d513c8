//! The `opt` tool, as a library and as the program `opgen-opt`.

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use opgen_runtime::Context;
use opgen_runtime::dialects::builtin::ModuleOp;
use opgen_runtime::opt::Tool;
use opgen_runtime::text::Source;

use crate::files::tool;

/// The lines that tests match on, without the excerpts.
fn headlines(flags: &[&str], text: &str) -> Vec<String> {
    let outcome = tool().run(flags, Source::new("in", text));
    let lines: Vec<_> = outcome
        .diagnostics
        .lines()
        .filter(|line| line.starts_with("in:"))
        .map(String::from)
        .collect();
    assert_eq!(outcome.success, !lines.iter().any(|line| line.contains(": error: ")));
    lines
}

#[test]
fn an_error_shows_its_line_and_column() {
    let outcome = tool().run(&[], Source::new("a b.mlir", "module {}\r\n\tmodule @\"é\" ;\r\n"));
    assert_eq!(
        outcome.diagnostics,
        "a b.mlir:2:14: error: unexpected character\n\tmodule @\"é\" ;\n\t            ^\n"
    );
    assert!(!outcome.success && outcome.output.is_empty());
}

#[test]
fn unregistered_dialects_need_the_flag() {
    let text = r#""t.op"() : () -> ()"#;
    assert!(
        headlines(&[], text)[0]
            .starts_with("in:1:7: error: operation being parsed with an unregistered dialect.")
    );
    assert!(headlines(&["-allow-unregistered-dialect"], text).is_empty());
}

#[test]
fn parts_are_independent_and_keep_their_lines() {
    let text = "module @a {}\n// -----\n;\n// ----\n// -----\nmodule @a {}";
    assert_eq!(
        tool().run(&["--split-input-file"], text).output,
        "module @a {\n}\n\n// -----\n// -----\nmodule @a {\n}\n\n"
    );
    assert_eq!(
        headlines(&["--split-input-file"], text),
        [
            "in:4:1: warning: near miss with file split marker",
            "in:3:1: error: unexpected character"
        ]
    );
    assert!(
        headlines(&["--split-input-file=// cut"], "module @a {}\n// cut\nmodule @a {}").is_empty()
    );
}

#[test]
fn expectations_that_are_met() {
    for text in [
        "; // expected-error {{unexpected}}\r\n",
        "// expected-error@+2{{character}}\n\n;",
        ";\n// expected-error @-1 {{character}}",
        "x.y\n// expected-error @above {{not found}}\n// expected-note @above {{Available}}",
        "// expected-error-re @below {{op '{{[a-z]+}}' is unknown (tried}}\nnothing",
        "\"builtin.x\"() : () -> () loc(unknown) // expected-error @unknown {{unregistered}}",
    ] {
        let outcome = tool().run(&["--verify-diagnostics"], text);
        assert!(
            outcome.success && outcome.diagnostics.is_empty(),
            "{text}\n{}",
            outcome.diagnostics
        );
    }
    assert!(headlines(&["--verify-diagnostics=only-expected"], ";").is_empty());
}

#[test]
fn expectations_that_are_not_met() {
    let check = |text| headlines(&["--verify-diagnostics"], text);
    assert_eq!(
        check("// expected-error {{character}}\n;"),
        [
            "in:2:1: error: unexpected error: unexpected character",
            "in:1:4: error: expected error \"character\" was not produced"
        ]
    );
    assert_eq!(
        check("; // expected-warning {{character}}")[0],
        "in:1:6: error: 'error' diagnostic emitted when expecting a 'warning'"
    );
    assert!(
        check("x.y // expected-error {{not found}}")[0]
            .starts_with("in:1:1: error: unexpected note: Available")
    );
    assert_eq!(
        check("// expected-error-re {{a{{b}}"),
        ["in:1:4: error: found start of regex with no end '}}'"]
    );
}

#[test]
fn a_transform_runs_between_two_verifications() {
    let rename = |text: &'static str| {
        let tool = Tool::new("test-opt", |_| {}).transform(move |cx, module| {
            module.set_attribute(cx, "sym_name", opgen_runtime::Attribute::parse(cx, text)?);
            Ok(())
        });
        tool.run(&[], "module {}")
    };
    assert_eq!(rename("\"new\"").output, "module @new {\n}\n\n");
    assert!(rename("1").diagnostics.contains("attribute 'sym_name' failed to satisfy constraint"));
}

#[test]
fn passes_run_in_the_order_of_their_flags() {
    let append = |letter: char| {
        move |cx: &mut Context, module: ModuleOp| {
            let name = format!("{}{letter}", module.sym_name(cx).unwrap_or_default());
            module.set_sym_name(cx, Some(&name));
            Ok(())
        }
    };
    let tool = Tool::new("test-opt", |_| {}).version("7.0").pass("input", "", append('i'));
    let tool = tool.pass("b", "", append('b')).transform(append('t'));
    let output = tool.run(&["--b", "--input", "-b"], "module {}").output;
    assert_eq!(output, "module @tbib {\n}\n\n");
    assert_eq!(tool.run(&["--version"], "").diagnostics, "test-opt 7.0\n");
}

#[test]
#[should_panic = "the tool has the flag `--show-dialects` already"]
fn a_pass_cannot_take_a_flag() {
    _ = Tool::new("test-opt", |_| {}).pass("show-dialects", "", |_, _| Ok(()));
}

#[cfg(unix)]
#[test]
fn output_goes_through_a_link_to_a_file_that_is_yet_to_be_made() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link");
    std::os::unix::fs::symlink("made", &link).unwrap();
    assert!(program().arg("-o").arg(&link).output().unwrap().status.success());
    assert_eq!(fs::read_to_string(folder.path().join("made")).unwrap(), "module {\n}\n\n");
}

fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_opgen-opt"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn status_and_errors(output: Output) -> (i32, String) {
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_output_file_is_replaced_only_on_success() {
    let directory = tempfile::tempdir().unwrap();
    let run = |text: &[u8]| {
        fs::write(directory.path().join("in put.mlir"), text).unwrap();
        let output = program()
            .current_dir(&directory)
            .args(["in put.mlir", "-o", "out.mlir"])
            .output()
            .unwrap();
        assert_eq!(
            fs::read_to_string(directory.path().join("out.mlir")).unwrap(),
            "module @good {\n}\n\n"
        );
        assert_eq!(directory.path().read_dir().unwrap().count(), 2);
        status_and_errors(output)
    };
    assert_eq!(run(b"module @good {}"), (0, String::new()));
    assert_eq!(run(b"module @bad {").0, 1);
    assert_eq!(
        run(b"\n// \xe9"),
        (1, "opgen-opt: error: 'in put.mlir' is not UTF-8: invalid byte 0xe9 on line 2\n".into())
    );
}

#[test]
fn a_wrong_call_has_its_own_status() {
    let (status, errors) = status_and_errors(program().arg("--split-input").output().unwrap());
    assert!(status == 2 && errors.contains("--split-input-file"), "{errors}");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = program().spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"module {}").unwrap();
    assert_eq!(status_and_errors(child.wait_with_output().unwrap()), (0, String::new()));
}

#[test]
fn an_expectation_that_cannot_be_read_is_pointed_out() {
    for comment in ["expected-error {{a}", "expected-eror {{a}}", "expected-error @1 {{a}}"] {
        let lines = headlines(&["--verify-diagnostics"], &format!("// {comment}"));
        assert!(lines[0].starts_with("in:1:4: warning: this checks nothing"), "{lines:?}");
    }
    assert!(headlines(&["--verify-diagnostics"], "// no expected-error here").is_empty());
}

#[test]
fn a_pipeline_cannot_nest_on_an_op_that_its_dialect_lacks() {
    let nesting = |op| headlines(&[&format!("--pass-pipeline=builtin.module({op}(cse))")], "");
    assert!(nesting("builtin.modul")[0].contains("run on 'builtin.modul', but its dialect"));
    assert!(nesting("other.module").is_empty());
}

#[test]
fn a_switch_takes_a_value() {
    let is_generic = |flag| tool().run(&[flag], "").output.starts_with('"');
    assert!(is_generic("--mlir-print-op-generic=true") && !is_generic("--mlir-print-op-generic=0"));
}
