//! The valid parts of the files under `tests/ir/`, as bytecode.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use opgen_runtime::bytecode::{self, WriteOptions};
use opgen_runtime::text::{self, PrintOptions, Source};
use opgen_runtime::{Context, Operation};

use super::{SAMPLE, context, read};
use crate::files::{files_under, tool};

/// Calls `check` with each valid part, and a version of the format that can hold it.
pub fn for_each_part(mut check: impl FnMut(&str, &Context, Operation, u64)) {
    let mut checked = 0;
    let files = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ir"));
    let texts = files.iter().map(|path| std::fs::read_to_string(path).unwrap());
    #[cfg(feature = "llvm")]
    let texts = texts.chain([super::llvm::DEBUG_INFO.to_owned()]);
    for text in texts {
        for part in text.split("// -----") {
            let mut cx = context();
            let Ok(module) = text::parse_module(&mut cx, Source::new("<stdin>", part)) else {
                continue;
            };
            let older = checked % bytecode::VERSION;
            cx.take_reports();
            let fits = module.to_bytecode(&cx, WriteOptions::new().version(older)).is_ok();
            if fits && cx.take_reports().is_empty() {
                check(part, &cx, *module, older);
            }
            check(part, &cx, *module, bytecode::VERSION);
            checked += 1;
        }
    }
    assert!(checked > 20);
}

#[test]
fn each_file_survives() {
    for_each_part(|_, cx, module, version| {
        let bytes = module.to_bytecode(cx, WriteOptions::new().version(version)).unwrap();
        let mut other = context();
        let again = bytecode::read_module(&mut other, "a", &bytes).unwrap();
        // The text of an unregistered type or attribute comes back with its aliases written out.
        let options = PrintOptions::new().generic(true).debug_info(true).local_scope(true);
        assert_eq!(
            again.to_text(&other, options),
            module.to_text(cx, options),
            "in version {version}"
        );
    });
}

#[test]
#[ignore = "needs LLVM 22"]
fn mlir_opt_writes_and_reads_the_same() {
    let mlir_opt = |flags: &[&str], input: &[u8]| {
        let mut command = Command::new("mlir-opt-22");
        command.arg("--allow-unregistered-dialect").args(flags);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        child.wait_with_output().unwrap().stdout
    };
    for_each_part(|part, cx, module, version| {
        // MLIR reads aligned data only from a file that is large enough to be mapped.
        if part.contains("NOT-MLIR") || part.contains("\"0x40000000") {
            return;
        }
        let flags = ["--emit-bytecode", &format!("--emit-bytecode-version={version}")];
        let theirs = mlir_opt(&flags, part.as_bytes());
        let ours = module.to_bytecode(cx, WriteOptions::new().version(version)).unwrap();
        let [expected, found] = [&theirs, &ours].map(|bytes| {
            let flags = ["--mlir-print-op-generic", "--mlir-print-debuginfo"];
            String::from_utf8(mlir_opt(&flags, bytes)).unwrap()
        });
        assert_eq!(expected, found, "in version {version}");
        assert_eq!(expected, read(&theirs).unwrap() + "\n", "in version {version}");
    });
}

#[test]
fn the_tool_writes_bytecode_and_knows_it_on_input() {
    let source = SAMPLE.replace("(%later)[^next] : (vector<[4]xi1>)", "()[^next] : ()");
    let allow = "--allow-unregistered-dialect";
    let written = tool().run(&[allow, "--emit-bytecode", "--emit-bytecode-version=5"], &source);
    assert!(written.bytecode.starts_with(b"ML\xEFR\x0B"), "{}", written.diagnostics);

    assert_eq!(
        run_on(&[allow], &written.bytecode),
        tool().run(&[allow], &source).output.as_bytes()
    );
}

#[test]
fn the_parts_of_a_split_file_are_written_and_read_one_by_one() {
    let (flags, source) = (["--split-input-file"], "module @a {}\n// -----\nmodule @b {}");
    let written = tool().run(&[flags[0], "--emit-bytecode"], source).bytecode;
    assert_eq!(run_on(&flags, &written), tool().run(&flags, source).output.as_bytes());
}

/// What the program writes for a file of these bytes.
fn run_on(flags: &[&str], bytes: &[u8]) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let run = Command::new(env!("CARGO_BIN_EXE_opgen-opt")).args(flags).arg(file.path()).output();
    run.unwrap().stdout
}
