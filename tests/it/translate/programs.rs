//! Each file of `tests/programs/` is lowered by the passes on its first line, and checks itself with `cf.assert`.

use std::path::Path;

use super::{context, pipe, translate};
use crate::files::{files_under, tool};

fn translated() -> Vec<String> {
    let files = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs"));
    assert!(!files.is_empty());
    let texts = files.iter().map(|path| std::fs::read_to_string(path).unwrap());
    texts
        .map(|text| compile(text.lines().next().unwrap().trim_start_matches("// FLAGS: "), &text))
        .collect()
}

fn compile(flags: &str, text: &str) -> String {
    let outcome = tool().run(&flags.split(' ').collect::<Vec<_>>(), text);
    assert!(outcome.success, "{}", outcome.diagnostics);
    translate(context(), &outcome.output).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn programs_need_only_the_c_library_and_libomp() {
    let known = ["llvm.", "__kmpc_", "malloc(", "free(", "puts(", "fflush(", "abort("];
    for line in translated().concat().lines().filter(|line| line.starts_with("declare")) {
        let (_, name) = line.split_once('@').unwrap();
        assert!(known.iter().any(|start| name.starts_with(start)), "{line}");
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn programs_hold_their_assertions() {
    let libomp = format!("--dlopen={}/libomp.so", pipe("llvm-config-22", &["--libdir"], "").trim());
    for ir in translated() {
        for level in ["-O0", "-O2"] {
            let optimized = pipe("opt-22", &["-S", level], &ir);
            assert_eq!(pipe("lli-22", &[level, &libomp], &optimized), "");
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn c_calls_lowered_code_and_is_called_by_it() {
    let flags = "--expand-strided-metadata --lower-affine --convert-to-llvm";
    let directory = tempfile::tempdir().unwrap();
    let [object, program] =
        ["callee.o", "program"].map(|name| directory.path().join(name).display().to_string());
    let ir = compile(flags, include_str!("callee.mlir"));
    pipe("llc-22", &["-relocation-model=pic", "-filetype=obj", "-o", &object], &ir);
    pipe("cc", &[&object, "-x", "c", "-", "-o", &program], include_str!("caller.c"));
    assert_eq!(pipe(&program, &[], ""), "rank 1: 2 4 6\n3 rows from 2 by 2\n3\n");
}
