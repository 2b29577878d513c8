//! The program `opgen`.

mod diff;
mod doc;
mod edit;
mod generate;
mod hooks;
mod input;
mod lsp;
mod new;
mod opt;
mod project;
mod report;
mod uri;
mod verify;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::Parser;
use opgen_codegen::__cli::on_deep_stack;

/// Checks MLIR ODS files and generates Rust dialects from them.
#[derive(Parser)]
#[command(name = "opgen", version)]
enum Command {
    /// Check definitions for mistakes
    Verify(verify::Verify),
    /// Parse, verify, transform and print IR, with dialects loaded from .td files
    Opt(opt::Opt),
    /// Print the Rust that a build script generates
    Gen(generate::Gen),
    /// List the hooks that a dialect needs, ready to paste
    Hooks(hooks::Hooks),
    /// Create a crate for a dialect
    New(new::New),
    /// Print a dialect's reference in Markdown
    Doc(doc::Doc),
    /// Say what a change of definitions breaks
    Diff(diff::Diff),
    /// Serve an editor, on standard input and output
    Lsp(lsp::Lsp),
}

fn main() -> ExitCode {
    let outcome = on_deep_stack(|| match Command::parse() {
        Command::Verify(command) => command.run(),
        Command::Opt(command) => Ok(command.run()),
        Command::Gen(command) => command.run(),
        Command::Hooks(command) => command.run(),
        Command::New(command) => command.run(),
        Command::Doc(command) => command.run(),
        Command::Diff(command) => command.run(),
        Command::Lsp(command) => command.run(),
    });
    match outcome.flatten() {
        Ok(status) => status,
        // Whoever reads the output has seen enough of it.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            print_diagnostics(&format!("error: {error}\n"));
            ExitCode::FAILURE
        }
    }
}

/// Whether diagnostics get colour.
fn use_color() -> bool {
    io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Writes to standard error. If that is closed, the exit status still gives the verdict.
fn print_diagnostics(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
