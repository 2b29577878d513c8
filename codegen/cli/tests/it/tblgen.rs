//! `opgen-tblgen`: its flags, its outputs and its files.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::SystemTime;

use tempfile::TempDir;

fn start(folder: &Path, args: &[&str], input: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_opgen-tblgen"));
    command.current_dir(folder).args(args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

fn finish(child: Child) -> (i32, String, String) {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// The exit status, standard output and standard error.
fn run(args: &[&str], input: &str) -> (i32, String, String) {
    finish(start(Path::new("."), args, input))
}

#[test]
fn prints_records_by_default() {
    let expected = "\
------------- Classes -----------------
class A<int A:n = 1> {
  int x = !add(A:n, 1);
}
------------- Defs -----------------
def P {\t// A
  int x = 2;
}
";
    let input = "class A<int n = 1> { int x = !add(n, 1); }\n#ifdef ON\ndef P : A;\n#endif";
    assert_eq!(run(&["-DON"], input), (0, expected.into(), String::new()));
    assert_eq!(run(&["-print-records", "--D=ON", "-"], input).1, expected);
}

#[test]
fn dumps_json() {
    let input = "class A; def P : A { bits<1> b; field bits<1> c = b; dag d = (P:$p \"\\n\":$q); }";
    let expected = concat!(
        r#"{"!instanceof":{"A":["P"]},"!tablegen_json_version":1,"P":{"!anonymous":false,"#,
        r#""!fields":["c"],"!locs":["<stdin>:1"],"!name":"P","!superclasses":["A"],"b":[null],"#,
        r#""c":[{"index":0,"kind":"varbit","printable":"b{0}","var":"b"}],"#,
        r#""d":{"args":[["\n","q"]],"kind":"dag","name":"p","#,
        r#""operator":{"def":"P","kind":"def","printable":"P"},"printable":"(P:$p \"\n\":$q)"}}}"#,
        "\n",
    );
    assert_eq!(run(&["-dump-json"], input), (0, expected.into(), String::new()));
}

#[test]
fn diagnostics_show_their_line() {
    let expected = "<stdin>:2:19: error: Variable not defined: 'y'\n\tdef \"é\"{ int x = y; }\n\t                 ^\n";
    assert_eq!(run(&[], "\n\tdef \"é\"{ int x = y; }"), (1, String::new(), expected.into()));
}

#[test]
fn the_warning_about_unused_arguments_can_be_turned_off() {
    let input = "class A<int n>;";
    let warning =
        "<stdin>:1:13: warning: unused template argument: A:n\nclass A<int n>;\n            ^\n";
    assert_eq!(run(&["--null-backend"], input), (0, String::new(), warning.into()));
    assert_eq!(run(&["--null-backend", "-no-warn-on-unused-template-args"], input).2, "");
}

#[test]
fn falls_back_to_the_embedded_prelude() {
    let (status, records, errors) = run(&[], "include \"mlir/IR/OpBase.td\"");
    assert_eq!((status, errors.as_str()), (0, ""));
    assert!(records.contains("\ndef I32 {"));
}

#[test]
fn a_wrong_call_exits_with_2() {
    for args in [&["-dump-jsn"][..], &["--dump-json", "--null-backend"], &["-d", "out.d"]] {
        assert_eq!(run(args, "").0, 2, "{args:?}");
    }
}

#[test]
fn output_files_change_only_on_success() {
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    let run = |args: &[&str]| finish(start(folder.path(), args, "")).0;
    let modified = || fs::metadata(path("out")).unwrap().modified().unwrap();
    fs::write(path("root.td"), "include \"a $#.td\"").unwrap();
    fs::write(path("a $#.td"), "def P;").unwrap();

    assert_eq!(run(&["root.td", "-o", "out", "-d", "out.d"]), 0);
    assert_eq!(fs::read_to_string(path("out.d")).unwrap(), "out: a\\ $$\\#.td\n");
    let good = fs::read_to_string(path("out")).unwrap();
    assert!(good.ends_with("def P {\n}\n"));

    let file = File::options().write(true).open(path("out")).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    drop(file);
    assert_eq!(run(&["root.td", "-o=out", "--write-if-changed"]), 0);
    assert_eq!(modified(), SystemTime::UNIX_EPOCH);
    assert_eq!(run(&["root.td", "-o", "out"]), 0);
    assert_ne!(modified(), SystemTime::UNIX_EPOCH);

    fs::write(path("a $#.td"), "def Q; assert 0, \"no\";").unwrap();
    assert_eq!(run(&["root.td", "-o", "out"]), 1);
    assert_eq!(fs::read_to_string(path("out")).unwrap(), good);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 4);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for backend in ["--print-records", "--dump-json"] {
        let mut child = start(Path::new("."), &[backend], "foreach i = 0...20000 in def R#i;");
        drop(child.stdout.take());
        assert_eq!(finish(child), (0, String::new(), String::new()));
    }
}
