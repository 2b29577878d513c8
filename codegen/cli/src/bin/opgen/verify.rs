//! `opgen verify`: every check, and no output file.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};
use opgen_codegen::__cli::{Entry, Input, Scope, split_note};
use opgen_tablegen::{Severity, Sources, Span};
use serde_json::{Value, json};

use crate::input::{InputArgs, LevelArgs};
use crate::{print_diagnostics, use_color};

#[derive(Args, Debug)]
pub struct Verify {
    /// The .td files to check
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    levels: LevelArgs,
    /// Also report on the definitions of included files
    #[arg(long)]
    show_included: bool,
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
}

impl Verify {
    pub fn run(self) -> io::Result<ExitCode> {
        let input = Input::from(self.input);
        let scope = if self.show_included { Scope::AllFiles } else { Scope::RootFile };
        let (mut errors, mut warnings, mut hidden) = (0, 0, 0);
        // Files that share an include may share its findings.
        let mut seen = HashSet::new();
        for file in &self.files {
            let loaded = input.load(file);
            let report = loaded.check(&self.levels.0, scope);
            hidden += report.hidden;
            for entry in &report.entries {
                let short = entry.short(report.sources);
                if !seen.insert(short.clone()) {
                    continue;
                }
                errors += usize::from(entry.diagnostic.severity == Severity::Error);
                warnings += usize::from(entry.diagnostic.severity == Severity::Warning);
                print_diagnostics(&match self.message_format {
                    MessageFormat::Human => entry.human(report.sources, use_color()) + "\n\n",
                    MessageFormat::Short => short + "\n",
                    MessageFormat::Json => format!("{}\n", to_json(entry, report.sources)),
                });
            }
        }
        if self.message_format == MessageFormat::Human {
            // With several files, what one includes is often another of them.
            let hidden = if self.files.len() == 1 { hidden } else { 0 };
            print_diagnostics(&summary(errors, warnings, hidden));
        }
        Ok(if errors == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn summary(errors: usize, warnings: usize, hidden: usize) -> String {
    let count = |n: usize, noun: &str| {
        (n > 0).then(|| format!("{n} {noun}{}", if n == 1 { "" } else { "s" }))
    };
    let found: Vec<_> =
        count(errors, "error").into_iter().chain(count(warnings, "warning")).collect();
    let mut text = String::new();
    if !found.is_empty() {
        text += &format!("found {}\n", found.join(" and "));
    }
    if let Some(hidden) = count(hidden, "finding") {
        text += &format!("note: --show-included would add {hidden} from included files\n");
    }
    text
}

fn to_json(entry: &Entry, sources: &Sources) -> Value {
    let diagnostic = &entry.diagnostic;
    let notes = diagnostic.notes.iter().map(|note| {
        let (level, message) = split_note(&note.message);
        json!({ "level": level, "message": message, "span": span_to_json(note.span, sources) })
    });
    json!({
        "level": diagnostic.severity.as_str(),
        "lint": entry.lint,
        "message": diagnostic.message,
        "span": span_to_json(diagnostic.span, sources),
        "notes": notes.collect::<Value>(),
        "rendered": entry.human(sources, false),
    })
}

fn span_to_json(span: Option<Span>, sources: &Sources) -> Option<Value> {
    let at = sources.locate(span?);
    let text = &at.file.text()[at.range];
    let end_column = match text.rsplit_once('\n') {
        Some((_, last_line)) => last_line.chars().count() + 1,
        None => at.column + text.chars().count(),
    };
    Some(json!({
        "file": at.file.path().to_string_lossy(),
        "line": at.line,
        "column": at.column,
        "end_line": at.line + text.matches('\n').count(),
        "end_column": end_column,
    }))
}
