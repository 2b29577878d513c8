//! A hook that is missing is a compile error that names it.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

/// This package's library, which exports the runtime that it was built with. The runtime's own builds differ in
/// their features, and nothing says which is the right one.
fn runtime() -> PathBuf {
    let exe = env::current_exe().unwrap();
    let files = exe.parent().unwrap().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let builds = files.filter(|path| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("libdialect_tests-") && name.ends_with(".rlib")
    });
    builds.max_by_key(|path| path.metadata().unwrap().modified().unwrap()).unwrap()
}

#[test]
fn rustc_names_every_hook_that_opgen_hooks_lists() {
    let (folder, runtime) = (tempfile::tempdir().unwrap(), runtime());
    let source = folder.path().join("lib.rs");
    fs::write(&source, include_str!(concat!(env!("OUT_DIR"), "/pasted/shop.rs"))).unwrap();
    let output = Command::new(env!("RUSTC"))
        .args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "--error-format=short"])
        .arg(format!("--extern=opgen_runtime={}", runtime.display()))
        .arg(format!("-Ldependency={}", runtime.parent().unwrap().display()))
        .arg(format!("--out-dir={}", folder.path().display()))
        .arg(source)
        .output()
        .unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();

    let hooks = include_str!(concat!(env!("OUT_DIR"), "/pasted/shop.hooks.rs"));
    let listed = hooks
        .lines()
        .filter_map(|line| line.strip_prefix("impl ")?.split_once(" {")?.0.split_once(" for "));
    let listed: Vec<_> = listed.collect();
    assert!(listed.contains(&("Verify", "SellOp")) && listed.contains(&("Priced", "SellOp")));
    for (hook, on) in listed {
        let on = on.rsplit([' ', ':']).next().unwrap();
        let names_it =
            |line: &str| ["missing hook", hook, on].iter().all(|part| line.contains(part));
        assert!(errors.lines().any(names_it), "nothing names {hook} for {on} in:\n{errors}");
    }
}
