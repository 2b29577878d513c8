//! `opgen hooks`: what a dialect needs written by hand, as Rust that is ready to paste.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Args;
use opgen_codegen::__cli::{Input, Options};

use crate::generate::DialectArgs;
use crate::{print_diagnostics, use_color};

#[derive(Args, Debug)]
pub struct Hooks {
    #[command(flatten)]
    dialect: DialectArgs,
}

impl Hooks {
    pub fn run(self) -> io::Result<ExitCode> {
        let DialectArgs { file, dialect, hooks, extern_paths, input } = self.dialect;
        let loaded = Input::from(input).load(&file);
        let options = Options { hooks, extern_paths, ..Options::default() };
        match loaded.hook_list(dialect.as_deref(), &options) {
            Ok(text) => io::stdout().write_all(text.as_bytes()).map(|()| ExitCode::SUCCESS),
            Err(report) => {
                print_diagnostics(&report.human(use_color()));
                Ok(ExitCode::FAILURE)
            }
        }
    }
}
