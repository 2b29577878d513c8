//! `omp-to-llvm FILE [-o OUT.ll]`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{error, fs};

use clap::{Command, arg, value_parser};
use opgen_runtime::text::Source;

fn main() -> ExitCode {
    let arguments = Command::new("omp-to-llvm")
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .arg(arg!([FILE] "The MLIR file [default: standard input]"))
        .arg(arg!(OUT: -o <OUT> "Where to write the LLVM IR [default: standard output]"))
        .mut_args(|argument| argument.value_parser(value_parser!(PathBuf)))
        .get_matches();
    let path = |name| arguments.get_one(name).map(PathBuf::as_path).filter(|&path| path != "-");
    match run(path("FILE"), path("OUT")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(input: Option<&Path>, output: Option<&Path>) -> Result<(), Box<dyn error::Error>> {
    let (name, text) = match input {
        Some(path) => (path.to_string_lossy(), fs::read_to_string(path)),
        None => ("<stdin>".into(), io::read_to_string(io::stdin())),
    };
    let text = text.map_err(|error| format!("error: cannot read {name}: {error}"))?;

    let llvm_ir = omp_to_llvm::translate(Source::new(&name, &text))?;

    let (name, written) = match output {
        Some(path) => (path.to_string_lossy(), fs::write(path, llvm_ir)),
        None => ("<stdout>".into(), io::stdout().write_all(llvm_ir.as_bytes())),
    };
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("error: cannot write {name}: {error}").into())
        }
        _ => Ok(()),
    }
}
