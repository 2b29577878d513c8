//! Printing findings, in the format that the user chooses.

mod finding;
mod formats;
mod verdict;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::ValueEnum;
use opgen_tablegen::Severity;

pub use self::finding::Finding;
pub use self::verdict::Verdict;
use crate::{print_diagnostics, use_color};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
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

impl MessageFormat {
    pub fn has_color(self) -> bool {
        self == Self::Human && use_color()
    }

    /// Prints the findings, and for people a summary. The status says whether there is an error.
    pub fn report(self, findings: &[Finding], summary: &str) -> io::Result<ExitCode> {
        let each = |show: fn(&Finding) -> String| findings.iter().map(show).collect::<String>();
        match self {
            Self::Human => print_diagnostics(&(each(|it| format!("{}\n\n", it.human)) + summary)),
            Self::Short => print_diagnostics(&each(|it| format!("{}\n", it.short))),
            Self::Json => print_diagnostics(&each(|it| format!("{}\n", formats::json(it)))),
            Self::Github => print(&each(|it| formats::github(it) + "\n"))?,
            Self::Sarif => print(&format!("{:#}\n", formats::sarif(findings)))?,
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

/// A line such as `found 1 error and 2 warnings`, or nothing.
pub fn count(findings: &[Finding]) -> String {
    let found = [Severity::Error, Severity::Warning].into_iter().filter_map(|severity| {
        some(findings.iter().filter(|it| it.severity == severity).count(), severity.as_str())
    });
    let found: Vec<_> = found.collect();
    if found.is_empty() { String::new() } else { format!("found {}\n", found.join(" and ")) }
}

/// Such as `2 errors`, unless the number is zero.
pub fn some(number: usize, noun: &str) -> Option<String> {
    (number > 0).then(|| format!("{number} {noun}{}", if number == 1 { "" } else { "s" }))
}
