//! `opgen verify`: every check, and no output file.

mod fix;
mod survey;

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use opgen_codegen::__cli::Scope;

use self::survey::{Outcome, Survey};
use crate::input::LevelArgs;
use crate::project::{ProjectArgs, identity};
use crate::report::{Finding, MessageFormat, count, some};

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
            color: self.message_format.has_color(),
        };
        let (mut outcome, mut fixed) = (survey.run(&targets)?, 0);
        let named: HashSet<_> = targets.iter().map(|target| target.identity.clone()).collect();
        let mut writable = named.clone();
        for _ in 0..if self.fix { FIX_ROUNDS } else { 0 } {
            match fix::apply(&outcome.findings, &mut writable) {
                0 => break,
                count => (outcome, fixed) = (survey.run(&targets)?, fixed + count),
            }
        }

        let Outcome { findings, hidden, .. } = outcome;
        // With several files, what one includes is often another of them.
        let hidden = if targets.len() == 1 { hidden } else { 0 };
        let summary = summary(&findings, &named, fixed, hidden);
        let status = self.message_format.report(&findings, &summary)?;
        Ok(if writable == named { status } else { ExitCode::FAILURE })
    }
}

fn summary(findings: &[Finding], named: &HashSet<PathBuf>, fixed: usize, hidden: usize) -> String {
    let fixes = findings.iter().filter_map(|it| it.fix.as_ref()).filter(|(_, edit)| edit.is_safe);
    let (fixable, included): (Vec<_>, Vec<_>) =
        fixes.partition(|(place, _)| named.contains(&identity(&place.path)));
    let lines = [
        some(fixed, "mistake").map(|fixed| format!("fixed {fixed}\n")),
        Some(count(findings)),
        some(fixable.len(), "finding").map(|it| format!("note: --fix can mend {it}\n")),
        some(included.len(), "finding")
            .map(|it| format!("note: --fix can mend {it} if it is given the included files\n")),
        some(hidden, "finding")
            .map(|it| format!("note: --show-included would add {it} from included files\n")),
    ];
    lines.into_iter().flatten().collect()
}
