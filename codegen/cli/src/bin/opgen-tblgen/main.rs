//! The program `opgen-tblgen`, which stands in for `llvm-tblgen` and takes its flags.

mod args;
mod backend;
mod depfile;
mod diagnostics;
mod json;

use std::io::{self, Read};
use std::mem::ManuallyDrop;
use std::path::Path;
use std::process::ExitCode;

use opgen_codegen::__cli::Input;
use opgen_codegen::__cli::{Replace, write_file};
use opgen_tablegen::{Diagnostic, Loaded, Severity, Sources};

use crate::args::Args;

fn main() -> ExitCode {
    match run(&Args::from_command_line()) {
        Ok(status) => status,
        // Whoever reads the output has seen enough of it.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            diagnostics::print(&[Diagnostic::error(None, error.to_string())], &Sources::default());
            ExitCode::FAILURE
        }
    }
}

fn run(args: &Args) -> io::Result<ExitCode> {
    if args.depfile.as_ref().is_some_and(|it| *it == args.output || args.output == Path::new("-")) {
        return Err(io::Error::other("-d needs -o to name a file, and another than its own"));
    }
    // Freeing every record just before the process ends would only cost time.
    let loaded = ManuallyDrop::new(load(args)?);
    let Loaded { records, sources, diagnostics, .. } = &*loaded;
    diagnostics::print(diagnostics, sources);
    let Some(records) = records else { return Ok(ExitCode::FAILURE) };

    let (product, diagnostics) = args.backend.run(records, sources);
    diagnostics::print(&diagnostics, sources);
    if diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        return Ok(ExitCode::FAILURE);
    }
    let mut inputs = sources.disk_paths().to_vec();
    if args.input == Path::new("-") {
        inputs.push("/dev/stdin".into());
    }
    let includes = sources.disk_paths().iter().filter(|&path| *path != args.input);
    let rule =
        args.depfile.as_ref().map(|_| depfile::make_rule(&args.output, includes)).transpose()?;
    let when = if args.write_if_changed { Replace::IfChanged } else { Replace::Always };
    write_file(&args.output, &inputs, when, &product)?;
    // It comes last, so that it speaks of no output that could not be written.
    if let Some((path, rule)) = args.depfile.as_ref().zip(rule) {
        inputs.push(args.output.clone());
        write_file(path, &inputs, Replace::Always, &|out| out.write_all(&rule))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn load(args: &Args) -> io::Result<Loaded> {
    let (include_dirs, defines) = (args.include_dirs.clone(), args.defines.clone());
    let mut loader = Input { include_dirs, defines, ..Input::default() }.loader();
    loader.warn_on_unused_template_args(!args.no_warn_on_unused_template_args);
    if args.input != Path::new("-") {
        return Ok(loader.load_file(&args.input));
    }
    // Endless input is cut off well past the size that the loader refuses.
    let mut text = Vec::new();
    io::stdin().take(512 << 20).read_to_end(&mut text)?;
    Ok(loader.load_text("<stdin>", text))
}
