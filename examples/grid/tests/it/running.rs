//! Builds and runs each of `programs/`.

use std::fs;
use std::process::Command;

use crate::{compile, read};

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {}\n{errors}", output.status);
    String::from_utf8(output.stdout).unwrap()
}

fn check_programs(flags: &str, uses_openmp: bool) {
    let llvm = |flag| output_of(Command::new("llvm-config-22").arg(flag)).trim().to_owned();
    let (tools, libraries) = (llvm("--bindir"), llvm("--libdir"));
    let scratch = tempfile::tempdir().unwrap();
    let command = |program: &str| {
        let mut command = Command::new(program);
        command.current_dir(&scratch);
        command
    };
    for name in ["algebra", "fibonacci", "pi", "table"] {
        let ir = compile(&flags.split(' ').collect::<Vec<_>>(), &format!("programs/{name}.grid"));
        fs::write(scratch.path().join("program.ll"), ir).unwrap();
        let llc = ["-relocation-model=pic", "-filetype=obj", "program.ll"];
        output_of(command(&format!("{tools}/llc")).args(llc));
        let openmp = [&format!("-L{libraries}"), &format!("-Wl,-rpath,{libraries}"), "-lomp"];
        let openmp = if uses_openmp { &openmp[..] } else { &[] };
        output_of(command("cc").args(["program.o", "-o", "program"]).args(openmp));
        for threads in ["1", "3"] {
            let mut program = Command::new(scratch.path().join("program"));
            let printed = output_of(program.env("OMP_NUM_THREADS", threads));
            assert_eq!(printed, read(&format!("programs/{name}.out")), "{name}, {threads} threads");
        }
    }
}

#[test]
#[ignore = "needs LLVM 22"]
fn programs_print_what_they_should() {
    check_programs("--compile --emit-llvm", true);
}

#[test]
#[ignore = "needs LLVM 22"]
fn they_print_the_same_without_rules_or_threads() {
    let flags = "--inline=default-pipeline= --infer-shapes --grid-to-affine --lower-affine \
                 --convert-scf-to-cf --convert-to-llvm --emit-llvm";
    check_programs(flags, false);
}
