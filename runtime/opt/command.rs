//! The tool as a program: its arguments, files and exit status.

use std::convert::identity;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Command};
use opgen_output::{Replace, replace};

use super::flags::Flags;
use super::{Input, Outcome, Tool};
use crate::bytecode::is_bytecode;
use crate::text::Source;

impl Tool<'_> {
    /// Runs the tool with the process's arguments and streams, as the last thing that a program does.
    ///
    /// The status is 0 if the input is accepted, 1 if it is refused, and 2 if the command line is wrong.
    pub fn main(&self) -> ExitCode {
        self.main_with(std::env::args_os().skip(1), identity, |_| Some(Vec::new()))
    }

    /// For `opgen opt`, which `extend`s the flags, and goes on if it can `prepare` from them. That gives the
    /// files that it has read, which the output must not replace.
    #[doc(hidden)]
    pub fn main_with(
        &self,
        arguments: impl Iterator<Item = OsString>,
        extend: fn(Command) -> Command,
        prepare: impl FnOnce(&ArgMatches) -> Option<Vec<PathBuf>>,
    ) -> ExitCode {
        let flags = Flags::parse(self, extend, arguments).unwrap_or_else(|error| error.exit());
        let Some(definitions) = prepare(&flags.matches) else { return ExitCode::FAILURE };
        match self.execute(&flags, &definitions) {
            Ok(true) => ExitCode::SUCCESS,
            Ok(false) => ExitCode::FAILURE,
            Err(message) => {
                complain(&format!("{}: error: {message}\n", self.name));
                ExitCode::FAILURE
            }
        }
    }

    fn execute(&self, flags: &Flags<'_>, definitions: &[PathBuf]) -> Result<bool, String> {
        let Outcome { success, output, bytecode, diagnostics } = match flags.show_dialects {
            true => self.show_dialects(),
            false => self.process_input(flags)?,
        };
        complain(&diagnostics);
        let output = if bytecode.is_empty() { output.into_bytes() } else { bytecode };
        let (written, name) = match &flags.output {
            Some(_) if !success => return Ok(false),
            Some(path) => (
                replace(path, definitions, Replace::Always, &|out| out.write_all(&output)),
                path.display().to_string(),
            ),
            // Bytecode may end in no newline, which would stay in the buffer and fail unseen.
            None => (
                io::stdout().write_all(&output).and_then(|()| io::stdout().flush()),
                "<stdout>".into(),
            ),
        };
        match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(format!("cannot write '{name}': {error}"))
            }
            _ => Ok(success),
        }
    }

    fn process_input(&self, flags: &Flags<'_>) -> Result<Outcome, String> {
        let (bytes, name) = match &flags.input {
            Some(path) => (fs::read(path), path.display().to_string()),
            None => {
                let mut bytes = Vec::new();
                (io::stdin().read_to_end(&mut bytes).map(|_| bytes), "<stdin>".into())
            }
        };
        let bytes = bytes.map_err(|error| format!("cannot read '{name}': {error}"))?;
        let bytecode = is_bytecode(&bytes).then_some(&bytes[..]);
        let text =
            bytecode.map_or_else(|| str::from_utf8(&bytes), |_| Ok("")).map_err(|error| {
                let (valid, rest) = bytes.split_at(error.valid_up_to());
                let line = memchr::memchr_iter(b'\n', valid).count() + 1;
                format!("'{name}' is not UTF-8: invalid byte {:#04x} on line {line}", rest[0])
            })?;
        let input = Input { source: Source::new(&name, text), bytecode };
        let mut processed = self.process(flags, input, &mut complain);
        drop(bytes);
        let outcome = processed.finish(flags);
        // A program that is about to end need not take the time to free the IR.
        std::mem::forget(processed);
        Ok(outcome)
    }
}

fn complain(text: &str) {
    // If standard error is closed, there is nowhere left to say so.
    _ = io::stderr().write_all(text.as_bytes());
}
