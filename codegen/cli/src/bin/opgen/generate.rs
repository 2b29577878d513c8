//! `opgen gen`: the Rust that a build script generates.

use std::io;
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use opgen_codegen::__cli::{Input, Options, Replace, write_file};

use crate::input::{InputArgs, LevelArgs};
use crate::{print_diagnostics, use_color};

#[derive(Args, Debug)]
pub struct Gen {
    #[command(flatten)]
    dialect: DialectArgs,
    /// Leave out what needs a hook that no --hook names
    #[arg(long)]
    skip_missing_hooks: bool,
    /// Write to this file, and not to standard output
    #[arg(short = 'o', value_name = "OUT.rs", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    #[command(flatten)]
    levels: LevelArgs,
}

/// The flags that say which dialect to generate, and what its crate has.
#[derive(Args, Debug)]
pub struct DialectArgs {
    /// The .td file
    pub file: PathBuf,
    /// The dialect, if the file has several
    #[arg(long, value_name = "NAME")]
    pub dialect: Option<String>,
    /// The crate has this hook, such as "Verify for AddOp"
    #[arg(long = "hook", value_name = "NAME")]
    pub hooks: Vec<String>,
    /// Take another dialect from this Rust module
    #[arg(long = "extern-path", value_name = "DIALECT=PATH", value_parser = pair)]
    pub extern_paths: Vec<(String, String)>,
    #[command(flatten)]
    pub input: InputArgs,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (dialect, path) = text.split_once('=').ok_or("expected DIALECT=PATH")?;
    Ok((dialect.into(), path.into()))
}

impl Gen {
    pub fn run(self) -> io::Result<ExitCode> {
        let DialectArgs { file, dialect, hooks, extern_paths, input } = self.dialect;
        let options = Options {
            skip_missing_hooks: self.skip_missing_hooks,
            hooks,
            extern_paths,
            ..Options::default()
        };
        // Freeing the model just before the process ends would only cost time.
        let loaded = ManuallyDrop::new(Input::from(input).load(&file));
        let (module, report) = loaded.generate(dialect.as_deref(), &self.levels.0, &options);
        print_diagnostics(&report.human(use_color()));
        let Some(module) = module.map(ManuallyDrop::new) else { return Ok(ExitCode::FAILURE) };
        let code = module.code();
        let inputs = loaded.sources.disk_paths();
        write_file(&self.output, inputs, Replace::IfChanged, &|out| {
            out.write_all(code.as_bytes())
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
