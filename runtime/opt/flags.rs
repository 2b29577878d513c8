//! The command line.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use clap::{Arg, ArgAction, Command, value_parser};

use super::Tool;
use super::expectations::Strictness;
use crate::text::PrintOptions;

pub(super) const SPLIT_MARKER: &str = "// -----";

pub(super) struct Flags {
    /// `None` stands for the standard stream, here and in `output`.
    pub input: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub allow_unregistered: bool,
    pub print: PrintOptions,
    pub split_marker: Option<String>,
    pub verify_diagnostics: Option<Strictness>,
    pub show_dialects: bool,
    /// The tool's passes to run, by index.
    pub passes: Vec<usize>,
}

impl Flags {
    /// Reads the arguments that follow the program's name.
    pub fn parse(
        tool: &Tool<'_>,
        arguments: impl Iterator<Item = OsString>,
    ) -> Result<Self, clap::Error> {
        let name = tool.name;
        // A value, though none is written, is what makes clap record each occurrence.
        let mut command =
            command(name).version(tool.version).args(tool.passes.iter().map(|pass| {
                let flag =
                    Arg::new(pass.flag).long(pass.flag).help(pass.help).help_heading("Passes");
                flag.action(ArgAction::Append).num_args(0).default_missing_value("")
            }));
        command.build();
        let arguments: Vec<_> =
            arguments.map(|argument| with_two_dashes(&command, argument)).collect();
        let matches =
            command.try_get_matches_from(std::iter::once(name.into()).chain(arguments))?;
        let path =
            |id| matches.get_one::<PathBuf>(id).filter(|path| path.as_os_str() != "-").cloned();
        let passes = tool.passes.iter().enumerate().flat_map(|(index, pass)| {
            matches
                .indices_of(pass.flag)
                .into_iter()
                .flatten()
                .map(move |position| (position, index))
        });
        Ok(Self {
            passes: passes.collect::<BTreeMap<_, _>>().into_values().collect(),
            input: path("input file"),
            output: path("output file").filter(|path| path != "/dev/stdout"),
            allow_unregistered: matches.get_flag("allow-unregistered-dialect"),
            print: PrintOptions::new()
                .generic(matches.get_flag("mlir-print-op-generic"))
                .local_scope(matches.get_flag("mlir-print-local-scope"))
                .debug_info(matches.get_flag("mlir-print-debuginfo")),
            split_marker: matches.get_one("split-input-file").cloned(),
            verify_diagnostics: (matches.get_one::<String>("verify-diagnostics")).map(|level| {
                if level == "all" { Strictness::All } else { Strictness::OnlyExpected }
            }),
            show_dialects: matches.get_flag("show-dialects"),
        })
    }
}

/// Whether every tool has the flag `--name`.
pub(super) fn is_built_in(name: &str) -> bool {
    let mut command = command("").version("");
    command.build();
    command.get_arguments().any(|known| known.get_long() == Some(name))
}

fn command(name: &'static str) -> Command {
    let switch = |id, help| Arg::new(id).long(id).help(help).action(ArgAction::SetTrue);
    let optional_value =
        |id, help| Arg::new(id).long(id).help(help).num_args(0..=1).require_equals(true);
    let path =
        |id, help| Arg::new(id).value_name("FILE").help(help).value_parser(value_parser!(PathBuf));
    Command::new(name)
        .about("Reads MLIR text, verifies it and prints it")
        .args_override_self(true)
        .args([
            path("input file", "The file to read [default: standard input]"),
            path(
                "output file",
                "The file to write, which is replaced only on success [default: standard output]",
            )
            .short('o'),
            switch(
                "allow-unregistered-dialect",
                "Carry the operations, types and attributes of unknown dialects",
            ),
            switch("mlir-print-op-generic", "Print every operation in generic form"),
            switch("mlir-print-local-scope", "Print no aliases"),
            switch("mlir-print-debuginfo", "Print locations"),
            optional_value(
                "split-input-file",
                "Treat each part between markers as a file of its own [marker: // -----]",
            )
            .value_name("MARKER")
            .value_parser(NonEmptyStringValueParser::new())
            .default_missing_value(SPLIT_MARKER),
            optional_value(
                "verify-diagnostics",
                "Succeed if the diagnostics match the input's expected-* comments",
            )
            .value_name("WHICH")
            .value_parser(["all", "only-expected"])
            .default_missing_value("all"),
            switch("show-dialects", "List the registered dialects"),
        ])
}

/// LLVM's tools take long flags with one dash too, and existing tests write them so.
fn with_two_dashes(command: &Command, argument: OsString) -> OsString {
    let name = argument.to_str().and_then(|text| text.strip_prefix('-')?.split('=').next());
    if name.is_none() || command.get_arguments().all(|known| known.get_long() != name) {
        return argument;
    }
    let mut long = OsString::from("-");
    long.push(argument);
    long
}
