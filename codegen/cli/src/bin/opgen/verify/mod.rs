//! `opgen verify`: every check, and no output file.

mod finding;
mod fix;
mod formats;
mod survey;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use opgen_codegen::__cli::Scope;
use opgen_tablegen::Severity;

use self::finding::Finding;
use self::survey::{Outcome, Survey};
use crate::input::LevelArgs;
use crate::project::ProjectArgs;
use crate::{print_diagnostics, use_color};

/// One fix can bring the next mistake to light. Real files are done in two or three rounds.
const FIX_ROUNDS: usize = 32;

#[derive(Args, Debug)]
pub struct Verify {
    /// What to check: .td files, directories of them, or a tablegen_compile_commands.yml
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    project: ProjectArgs,
    #[command(flatten)]
    levels: LevelArgs,
    /// Also report on the definitions of included files
    #[arg(long)]
    show_included: bool,
    /// Mend the mistakes that have only one remedy, and report the rest
    #[arg(long)]
    fix: bool,
    /// How to print findings
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum MessageFormat {
    /// Source lines and notes, in the style of rustc
    Human,
    /// One line for each finding: path:line:column: error[lint-name]: text
    Short,
    /// One JSON object on a line for each finding
    Json,
    /// Annotations for GitHub Actions, on standard output
    Github,
    /// One SARIF log, on standard output
    Sarif,
}

impl Verify {
    pub fn run(self) -> io::Result<ExitCode> {
        let projects = self.project.projects(Vec::new())?;
        let mut targets = Vec::new();
        for path in &self.paths {
            targets.extend(survey::targets(path, &projects)?);
        }
        let survey = Survey {
            projects: &projects,
            levels: &self.levels.0,
            scope: if self.show_included { Scope::AllFiles } else { Scope::RootFile },
            color: self.message_format == MessageFormat::Human && use_color(),
        };
        let (mut outcome, mut fixed) = (survey.run(&targets)?, 0);
        if self.fix {
            let files = targets.iter().map(|target| target.identity.clone()).collect();
            for _ in 0..FIX_ROUNDS {
                match fix::apply(&outcome.findings, &files)? {
                    0 => break,
                    count => (outcome, fixed) = (survey.run(&targets)?, fixed + count),
                }
            }
        }

        let Outcome { findings, hidden, .. } = outcome;
        let each = |show: fn(&Finding) -> String| findings.iter().map(show).collect::<String>();
        match self.message_format {
            MessageFormat::Human => {
                // With several files, what one includes is often another of them.
                let hidden = if targets.len() == 1 { hidden } else { 0 };
                let text = each(|finding| format!("{}\n\n", finding.human));
                print_diagnostics(&(text + &summary(&findings, fixed, hidden)));
            }
            MessageFormat::Short => print_diagnostics(&each(|it| format!("{}\n", it.short))),
            MessageFormat::Json => {
                print_diagnostics(&each(|it| format!("{}\n", formats::json(it))))
            }
            MessageFormat::Github => print(&each(|it| formats::github(it) + "\n"))?,
            MessageFormat::Sarif => print(&format!("{:#}\n", formats::sarif(&findings)))?,
        }
        let is_refused = findings.iter().any(|finding| finding.severity == Severity::Error);
        Ok(if is_refused { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

/// Writes to standard output. If its reader has gone, the exit status still gives the verdict.
fn print(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

fn summary(findings: &[Finding], fixed: usize, hidden: usize) -> String {
    let count = |n: usize, noun: &str| {
        (n > 0).then(|| format!("{n} {noun}{}", if n == 1 { "" } else { "s" }))
    };
    let found = [Severity::Error, Severity::Warning].into_iter().filter_map(|severity| {
        count(findings.iter().filter(|it| it.severity == severity).count(), severity.as_str())
    });
    let found: Vec<_> = found.collect();
    let fixable =
        findings.iter().filter(|it| it.fix.as_ref().is_some_and(|(_, edit)| edit.is_safe));
    let lines = [
        count(fixed, "mistake").map(|fixed| format!("fixed {fixed}\n")),
        (!found.is_empty()).then(|| format!("found {}\n", found.join(" and "))),
        count(fixable.count(), "finding").map(|it| format!("note: --fix can mend {it}\n")),
        count(hidden, "finding")
            .map(|it| format!("note: --show-included would add {it} from included files\n")),
    ];
    lines.into_iter().flatten().collect()
}
