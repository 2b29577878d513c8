//! `opgen doc`: a dialect's reference in Markdown.

mod prose;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use opgen_codegen::__cli::{Input, Replace, write_file};

pub use self::prose::nest;
use crate::input::{InputArgs, LevelArgs};
use crate::{print_diagnostics, use_color};

#[derive(Args, Debug)]
pub struct Doc {
    /// The .td file to describe
    file: PathBuf,
    /// Describe this dialect, and not those that the file itself adds to
    #[arg(long, value_name = "NAME")]
    dialect: Option<String>,
    /// Write to this file, and not to standard output
    #[arg(short = 'o', value_name = "OUT.md", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    levels: LevelArgs,
}

impl Doc {
    pub fn run(self) -> io::Result<ExitCode> {
        let loaded = Input::from(self.input).load(&self.file);
        let markdown = match loaded.reference(self.dialect.as_deref(), &self.levels.0, nest) {
            Ok(markdown) => markdown,
            Err(report) => {
                print_diagnostics(&report.human(use_color()));
                return Ok(ExitCode::FAILURE);
            }
        };
        let inputs = loaded.sources.disk_paths();
        write_file(&self.output, inputs, Replace::IfChanged, &|out| {
            out.write_all(markdown.as_bytes())
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
