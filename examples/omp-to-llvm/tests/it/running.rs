//! Runs the translations on libomp.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{PRELUDE, programs, translate};

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {}\n{errors}", output.status);
    String::from_utf8(output.stdout).unwrap()
}

fn llvm_directory(flag: &str) -> PathBuf {
    output_of(Command::new("llvm-config-22").arg(flag)).trim().into()
}

/// Runs one of LLVM's tools in `directory`.
fn llvm(directory: &Path, command: &str) {
    let (tool, arguments) = command.split_once(' ').unwrap();
    let mut command = Command::new(llvm_directory("--bindir").join(tool));
    output_of(command.current_dir(directory).args(arguments.split(' ')));
}

/// Makes a program of `NAME.ll`.
fn link(directory: &Path, name: &str) -> PathBuf {
    llvm(directory, &format!("llc -O1 -relocation-model=pic -filetype=obj {name}.ll"));
    let libraries = llvm_directory("--libdir").display().to_string();
    output_of(Command::new("cc").current_dir(directory).args([
        &format!("{name}.o"),
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support.c"),
        &format!("-L{libraries}"),
        &format!("-Wl,-rpath,{libraries}"),
        "-lomp",
        "-lm",
        "-latomic",
        &format!("-o{name}"),
    ]));
    directory.join(name)
}

/// Holds what `program` prints against its `// PRINTS:` line, or else against MLIR's translation.
pub fn compare(name: &str, program: &str) {
    let (scratch, text) = (tempfile::tempdir().unwrap(), [program, PRELUDE].concat());
    let directory = scratch.path();
    fs::write(directory.join("ours.ll"), translate(&text).unwrap()).unwrap();
    let ours = link(directory, "ours");

    let stated = program.lines().find_map(|line| line.strip_prefix("// PRINTS: "));
    let expected = stated.ok_or_else(|| {
        fs::write(directory.join("in.mlir"), &text).unwrap();
        let passes =
            "--arith-expand --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts";
        llvm(directory, &format!("mlir-opt {passes} in.mlir -o lowered.mlir"));
        llvm(directory, "mlir-translate --mlir-to-llvmir lowered.mlir -o theirs.ll");
        link(directory, "theirs")
    });

    let most_threads = if program.contains("omp.parallel") { 7 } else { 1 };
    for threads in 1..=most_threads {
        let run = |program: &Path, way: &str| {
            let mut command = Command::new(program);
            command.env("OMP_NUM_THREADS", threads.to_string()).env("KMP_FORCE_REDUCTION", way);
            // There may be fewer cores than threads.
            output_of(command.env("OMP_WAIT_POLICY", "passive"))
        };
        // All three ways should give one answer, and MLIR's `atomic` fails on a copy by reference.
        let expected = match &expected {
            Ok(stated) => stated.replace(' ', "\n") + "\n",
            Err(theirs) => run(theirs, "critical"),
        };
        assert_ne!(expected, "", "{name} prints nothing");
        for way in ["critical", "atomic", "tree"] {
            let printed = run(&ours, way);
            let difference =
                printed.lines().zip(expected.lines()).enumerate().find(|(_, (a, b))| a != b);
            assert!(printed == expected, "{name}, {threads} threads, {way}: {difference:?}");
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn programs_print_what_they_should() {
    for (name, program) in programs() {
        compare(&name, &program);
    }
}
