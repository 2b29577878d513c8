//! Diagnostics in LLVM's form: `path:line:column: error: text`, the source line, and a caret.

use std::io::{self, Write};

use opgen_codegen::__cli::split_note;
use opgen_tablegen::{Diagnostic, Sources, Span};

/// Writes to standard error. If that is closed, the exit status still gives the verdict.
pub fn print(diagnostics: &[Diagnostic], sources: &Sources) {
    let mut out = io::BufWriter::new(io::stderr().lock());
    let _ = diagnostics.iter().try_for_each(|diagnostic| {
        let Diagnostic { severity, message, span, notes, .. } = diagnostic;
        write(&mut out, sources, *span, severity.as_str(), message)?;
        notes.iter().try_for_each(|note| {
            let (label, message) = split_note(&note.message);
            write(&mut out, sources, note.span, label, message)
        })
    });
}

fn write(
    out: &mut impl Write,
    sources: &Sources,
    span: Option<Span>,
    label: &str,
    message: &str,
) -> io::Result<()> {
    /// How much of a long line is shown on each side of the caret.
    const CONTEXT: usize = 200;

    let Some(at) = span.map(|span| sources.locate(span)) else {
        return writeln!(out, "{label}: {message}");
    };
    writeln!(out, "{}:{}:{}: {label}: {message}", at.file.path().display(), at.line, at.column)?;
    let (before, after) = at.file.text().split_at(at.range.start);
    let lead = before.chars().rev().take(CONTEXT.min(at.column - 1)).map(char::len_utf8);
    let lead = &before[before.len() - lead.sum::<usize>()..];
    let shown = lead.chars().chain(after.chars()).take_while(|&c| c != '\n').take(2 * CONTEXT);
    // Tabs stay tabs, so the caret lines up at any tab width.
    let indent = lead.chars().map(|c| if c == '\t' { c } else { ' ' });
    writeln!(out, "{}\n{}^", String::from_iter(shown), String::from_iter(indent))
}
