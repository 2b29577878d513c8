//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{BoolishValueParser, NonEmptyStringValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::Tool;
use super::expectations::Strictness;
use super::output::Translation;
use super::passes::{self, Plan};
use crate::bytecode::{self, WriteOptions};
use crate::text::PrintOptions;

pub(super) const SPLIT_MARKER: &str = "// -----";

pub(super) struct Flags<'t> {
    /// `None` stands for the standard stream, here and in `output`.
    pub input: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub allow_unregistered: bool,
    pub print: PrintOptions,
    /// How to write bytecode, if that takes the place of text.
    pub bytecode: Option<WriteOptions>,
    pub translation: Option<&'t Translation>,
    pub split_marker: Option<String>,
    pub verify_diagnostics: Option<Strictness>,
    pub show_dialects: bool,
    pub plan: Plan<'t>,
    /// For the flags that a program has added.
    pub matches: ArgMatches,
}

impl<'t> Flags<'t> {
    /// Reads the arguments that follow the program's name.
    pub fn parse(
        tool: &'t Tool<'_>,
        extend: fn(Command) -> Command,
        arguments: impl Iterator<Item = OsString>,
    ) -> Result<Self, clap::Error> {
        let name = tool.name;
        let pass_flags = passes::pass_flags(tool);
        let is_free = |flag: &Arg| pass_flags.iter().all(|pass| pass.get_long() != flag.get_long());
        let manager_flags = passes::manager_flags().filter(is_free);
        let common = extend(command(name)).version(tool.version);
        let common = match &tool.translation {
            Some(Translation { flag, help, .. }) => {
                let wanted = Arg::new(flag).long(flag).help(help).action(ArgAction::SetTrue);
                let common = common.about("Reads a file, verifies it and translates it");
                match tool.front_end {
                    // A compiler may stop before the translation, and write that stage in either form.
                    Some(_) => {
                        let bytecode = bytecode_flags().filter(is_free);
                        common.arg(wanted).args(bytecode.map(|it| it.conflicts_with(flag)))
                    }
                    None => common.arg(wanted.required_unless_present("show-dialects")),
                }
            }
            None => common.args(bytecode_flags().filter(is_free)),
        };
        let mut command = common.args(manager_flags).args(&pass_flags);
        command.build();
        let arguments: Vec<_> =
            arguments.map(|argument| with_two_dashes(&command, argument)).collect();
        let matches =
            command.try_get_matches_from_mut(std::iter::once(name.into()).chain(arguments))?;
        let path =
            |id| matches.get_one::<PathBuf>(id).filter(|path| path.as_os_str() != "-").cloned();
        let is_on = |id| matches.get_one(id) == Some(&true);
        let print = PrintOptions::new()
            .generic(is_on("mlir-print-op-generic"))
            .local_scope(is_on("mlir-print-local-scope"))
            .debug_info(is_on("mlir-print-debuginfo"));
        let plan = Plan::new(tool, &pass_flags, &matches, print);
        Ok(Self {
            plan: plan.map_err(|message| command.error(ErrorKind::InvalidValue, message))?,
            input: path("input file"),
            output: path("output file").filter(|path| path != "/dev/stdout"),
            allow_unregistered: is_on("allow-unregistered-dialect"),
            print,
            bytecode: bytecode_options(&matches)
                .map_err(|why| command.error(ErrorKind::ArgumentConflict, why))?,
            translation: tool.translation.as_ref().filter(|it| matches.get_flag(it.flag)),
            split_marker: matches.get_one("split-input-file").cloned(),
            verify_diagnostics: (matches.get_one::<String>("verify-diagnostics")).map(|level| {
                if level == "all" { Strictness::All } else { Strictness::OnlyExpected }
            }),
            show_dialects: is_on("show-dialects"),
            matches,
        })
    }
}

fn bytecode_flags() -> impl Iterator<Item = Arg> {
    let switch = Arg::new("as bytecode").long("emit-bytecode").action(ArgAction::SetTrue);
    let version = Arg::new("bytecode version").long("emit-bytecode-version").value_name("N");
    let flags = [
        switch.help("Write bytecode in place of text"),
        version
            .help("Write this version of bytecode")
            .value_parser(value_parser!(u64).range(..=bytecode::VERSION)),
    ];
    flags.into_iter()
}

fn bytecode_options(matches: &ArgMatches) -> Result<Option<WriteOptions>, &'static str> {
    // A pass may have taken the name of either flag.
    let given = |id| matches.ids().any(|it| it == id).then_some(id);
    let is_wanted = given("as bytecode").is_some_and(|id| matches.get_flag(id));
    match given("bytecode version").and_then(|id| matches.get_one(id)) {
        Some(_) if !is_wanted => Err("'--emit-bytecode-version' needs '--emit-bytecode'"),
        Some(&version) => Ok(Some(WriteOptions::new().version(version))),
        None => Ok(is_wanted.then(WriteOptions::new)),
    }
}

/// Whether every tool has the flag `--name`.
pub(super) fn is_built_in(name: &str) -> bool {
    let mut command = command("").version("");
    command.build();
    command.get_arguments().any(|known| known.get_long() == Some(name))
}

/// Makes `flag` one that is on when it is given, unless `=false` follows.
pub(super) fn switch(flag: Arg) -> Arg {
    let flag = flag.num_args(0..=1).require_equals(true).value_name("BOOL");
    flag.hide_possible_values(true)
        .value_parser(BoolishValueParser::new())
        .default_missing_value("true")
}

fn command(name: &'static str) -> Command {
    let switch = |id, help| switch(Arg::new(id).long(id).help(help));
    let optional_value =
        |id, help| Arg::new(id).long(id).help(help).num_args(0..=1).require_equals(true);
    let path =
        |id, help| Arg::new(id).value_name("FILE").help(help).value_parser(value_parser!(PathBuf));
    Command::new(name)
        .about("Reads MLIR text, verifies it, runs passes on it and prints it")
        .args_override_self(true)
        .args([
            path("input file", "The file to read, as text or bytecode [default: standard input]"),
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
