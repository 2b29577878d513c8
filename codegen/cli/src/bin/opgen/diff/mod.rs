//! `opgen diff`: what a change of definitions breaks.

mod api;
mod revision;
mod text;
mod versions;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use opgen_codegen::__cli::{Entry, Levels, Loaded, Module, Options};
use opgen_tablegen::{Diagnostic, Severity};

use crate::project::ProjectArgs;
use crate::report::Verdict;
use crate::report::{Finding, MessageFormat, count};

#[derive(Args, Debug)]
pub struct Diff {
    /// The old .td file, a Git revision of NEW, or REVISION:PATH
    old: OsString,
    /// The new .td file
    new: PathBuf,
    /// What must not break [default: all]
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    check: Vec<Check>,
    /// Also fail on a change whose effect cannot be decided
    #[arg(long)]
    deny_undecided: bool,
    /// Compare this dialect, and not those that the files add to
    #[arg(long, value_name = "NAME")]
    dialect: Option<String>,
    /// Compare the Rust of a build script that skips missing hooks
    #[arg(long)]
    skip_missing_hooks: bool,
    #[command(flatten)]
    project: ProjectArgs,
    /// How to print findings
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Check {
    /// IR in custom or generic form. A break of bytecode alone is a warning
    Text,
    /// IR as bytecode too
    Bytecode,
    /// Rust that uses the generated names
    Api,
}

/// The findings so far. Their spans are in the new file.
type Findings = Vec<(Verdict, Diagnostic)>;

impl Diff {
    pub fn run(self) -> io::Result<ExitCode> {
        let [old, new] = versions::load(&self.old, &self.new, &self.project.projects(Vec::new())?)?;

        let checks = |check| self.check.is_empty() || self.check.contains(&check);
        let mut found = Findings::new();
        if checks(Check::Text) || checks(Check::Bytecode) {
            let Some([old, new]) = self.lower([&old, &new], &Options::for_loading(["builtin"]))?
            else {
                return Ok(ExitCode::FAILURE);
            };
            text::compare(&old, &new, &mut found)?;
        }
        if checks(Check::Api) {
            let options =
                Options { skip_missing_hooks: self.skip_missing_hooks, ..Options::default() };
            let Some([old, new]) = self.lower([&old, &new], &options)? else {
                return Ok(ExitCode::FAILURE);
            };
            api::compare(&old, &new, &mut found)?;
        }

        found.sort_by_key(|(_, diagnostic)| diagnostic.span);
        let mut findings = Vec::new();
        for (verdict, mut diagnostic) in found {
            let fails = match verdict {
                Verdict::Text | Verdict::Api => true,
                Verdict::Bytecode => checks(Check::Bytecode),
                Verdict::Undecided => self.deny_undecided,
                Verdict::Review => false,
            };
            diagnostic.severity = if fails { Severity::Error } else { Severity::Warning };
            let entry = Entry { lint: Some(verdict.describe().0), diagnostic };
            findings.push(Finding::new(&entry, &new.sources, self.message_format.has_color()));
        }
        self.message_format.report(&findings, &count(&findings))
    }

    /// The dialects of both versions, unless one has mistakes, which are then reported.
    fn lower<'a>(
        &self,
        versions: [&'a Loaded; 2],
        options: &Options,
    ) -> io::Result<Option<[Vec<Module<'a>>; 2]>> {
        let mut lowered = Vec::new();
        for (version, loaded) in ["old", "new"].into_iter().zip(versions) {
            let (modules, report) =
                loaded.generate_all(self.dialect.as_deref(), &Levels::default(), options);
            if modules.is_empty() {
                let errors =
                    report.entries.iter().filter(|it| it.diagnostic.severity == Severity::Error);
                let color = self.message_format.has_color();
                let errors: Vec<_> =
                    errors.map(|it| Finding::new(it, report.sources, color)).collect();
                let summary =
                    format!("the {version} definitions have errors, so nothing was compared\n");
                return self.message_format.report(&errors, &summary).map(|_| None);
            }
            lowered.push(modules);
        }
        Ok(lowered.try_into().ok())
    }
}
