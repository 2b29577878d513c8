//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Parser;

use crate::backend::Backend;

/// Evaluates a TableGen file, as llvm-tblgen does. A long flag takes one dash or two.
#[derive(Parser)]
#[command(name = "opgen-tblgen", version, args_override_self = true)]
pub struct Args {
    /// The file to read, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    pub input: PathBuf,
    /// Search this directory for includes, before the embedded prelude
    #[arg(short = 'I', value_name = "DIR")]
    pub include_dirs: Vec<PathBuf>,
    /// Define this preprocessor macro
    #[arg(short = 'D', value_name = "NAME")]
    pub defines: Vec<String>,
    /// The file to write, or - for standard output
    #[arg(short = 'o', value_name = "FILE", default_value = "-")]
    pub output: PathBuf,
    /// Write a Make rule that lists the included files
    #[arg(short = 'd', value_name = "FILE", requires = "output")]
    pub depfile: Option<PathBuf>,
    /// Leave the output file alone if it would not change
    #[arg(long)]
    pub write_if_changed: bool,
    /// Do not warn about template arguments that are never used
    #[arg(long)]
    pub no_warn_on_unused_template_args: bool,
    #[command(flatten, next_help_heading = "Back ends")]
    pub backend: Backend,
}

impl Args {
    pub fn from_command_line() -> Self {
        Self::parse_from(std::env::args_os().map(with_usual_dashes))
    }
}

/// LLVM's programs make no difference between one dash and two.
fn with_usual_dashes(arg: OsString) -> OsString {
    let Some(flag) = arg.to_str().and_then(|arg| arg.strip_prefix('-')) else { return arg };
    match flag.split('=').next() {
        Some("-I" | "-D" | "-o" | "-d") => flag.into(),
        // Only `-I` and `-D` can be joined to their values.
        Some(name) if name.len() > 1 && !name.starts_with(['-', 'I', 'D']) => {
            format!("--{flag}").into()
        }
        _ => arg,
    }
}
