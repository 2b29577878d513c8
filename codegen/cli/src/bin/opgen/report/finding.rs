//! A finding that has outlived its load, so that many files can be checked at once.

use std::path::PathBuf;

use opgen_codegen::__cli::{Entry, split_note};
use opgen_tablegen::{Severity, SourceFile, Sources};

use crate::edit::Edit;

#[derive(Debug)]
pub struct Finding {
    pub severity: Severity,
    pub lint: Option<&'static str>,
    pub message: String,
    pub place: Option<Place>,
    pub notes: Vec<Note>,
    pub fix: Option<(Place, Edit)>,
    pub short: String,
    pub human: String,
}

#[derive(Debug)]
pub struct Note {
    /// `note` or `help`.
    pub level: &'static str,
    pub message: String,
    pub place: Option<Place>,
}

/// Lines and columns count from 1, columns in characters. The end is exclusive.
#[derive(Clone, Debug)]
pub struct Place {
    pub path: PathBuf,
    pub is_embedded: bool,
    pub start: (usize, usize),
    pub end: (usize, usize),
}

impl Finding {
    pub fn new(entry: &Entry, sources: &Sources, color: bool) -> Self {
        let diagnostic = &entry.diagnostic;
        let place = |span| {
            let at = sources.locate(span);
            Place::new(at.file, (at.line, at.column), &at.file.text()[at.range])
        };
        let notes = diagnostic.notes.iter().map(|note| {
            let (level, message) = split_note(&note.message);
            Note { level, message: message.to_owned(), place: note.span.map(place) }
        });
        let fix = diagnostic.fix.as_ref().zip(Edit::of(diagnostic, sources)).map(|(fix, edit)| {
            let at = sources.locate(fix.span);
            let start =
                after((at.line, at.column), &at.file.text()[at.range.start..edit.bytes.start]);
            (Place::new(at.file, start, &edit.old), edit)
        });
        Self {
            severity: diagnostic.severity,
            lint: entry.lint,
            message: diagnostic.message.clone(),
            place: diagnostic.span.map(place),
            notes: notes.collect(),
            fix,
            short: entry.short(sources),
            human: entry.human(sources, color),
        }
    }
}

impl Place {
    fn new(file: &SourceFile, start: (usize, usize), text: &str) -> Self {
        let (path, is_embedded) = (file.path().to_owned(), file.is_embedded());
        Self { path, is_embedded, start, end: after(start, text) }
    }
}

/// The line and column after a text that starts at these.
fn after((line, column): (usize, usize), text: &str) -> (usize, usize) {
    match text.rsplit_once('\n') {
        Some((_, last)) => (line + text.matches('\n').count(), last.chars().count() + 1),
        None => (line, column + text.chars().count()),
    }
}
