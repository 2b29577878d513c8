//! What rustc makes of generated code in a crate of its own. A hook that is missing is an error that names it.

use std::path::PathBuf;
use std::process::{Command, Output};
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

/// Checks a crate that has the runtime under `name`.
fn compile(name: &str, code: &str) -> Output {
    let (folder, runtime) = (tempfile::tempdir().unwrap(), runtime());
    let source = folder.path().join("lib.rs");
    fs::write(&source, code).unwrap();
    Command::new(env!("RUSTC"))
        .env("OUT_DIR", env!("OUT_DIR"))
        .args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "--error-format=short"])
        .arg(format!("--extern={name}={}", runtime.display()))
        .arg(format!("-Ldependency={}", runtime.parent().unwrap().display()))
        .arg(format!("--out-dir={}", folder.path().display()))
        .arg(source)
        .output()
        .unwrap()
}

#[test]
fn two_dialects_share_a_module_and_the_runtime_has_another_name() {
    let code = r#"
        ir::include_dialect!("machine");
        ir::include_dialect!("yard");
        pub fn register(cx: &mut ir::Context) {
            cx.register::<MachineDialect>();
            cx.register::<YardDialect>();
        }"#;
    let output = compile("ir", code);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn the_output_of_an_earlier_run_of_the_script_does_not_compile() {
    let code =
        include_str!(concat!(env!("OUT_DIR"), "/yard.rs")).replace("BUILDS_yard", "BUILDS_gone");
    let errors = String::from_utf8(compile("opgen_runtime", &code).stderr).unwrap();
    assert!(errors.contains("the build script no longer builds the dialect `yard`"), "{errors}");
}

#[test]
fn rustc_names_every_hook_that_opgen_hooks_lists() {
    let code = include_str!(concat!(env!("OUT_DIR"), "/pasted/shop.rs"));
    let errors = String::from_utf8(compile("opgen_runtime", code).stderr).unwrap();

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
