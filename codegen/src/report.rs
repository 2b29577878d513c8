//! Diagnostics as people and editors read them.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use opgen_tablegen::{Diagnostic, Severity, Sources, Span};

/// The diagnostics about one file and its includes.
#[derive(Debug)]
pub struct Report<'a> {
    /// The files that the spans point into.
    pub sources: &'a Sources,
    /// In the order in which to show them.
    pub entries: Vec<Entry>,
    /// How many findings about the user's dialects were left out because they lie in included files.
    pub hidden: usize,
}

/// A diagnostic, and the lint that it came from.
#[derive(Clone, Debug)]
pub struct Entry {
    /// `None` for what no level can change, such as a syntax error.
    pub lint: Option<&'static str>,
    /// A note that starts with `help: ` says how to mend the mistake.
    pub diagnostic: Diagnostic,
}

impl<'a> Report<'a> {
    /// A report with nothing in it.
    pub fn new(sources: &'a Sources) -> Self {
        Self { sources, entries: Vec::new(), hidden: 0 }
    }

    /// Whether the input is refused.
    pub fn has_errors(&self) -> bool {
        self.entries.iter().any(|entry| entry.diagnostic.severity == Severity::Error)
    }

    /// Every entry as [`Entry::human`] gives it, each followed by an empty line.
    pub fn human(&self, color: bool) -> String {
        self.entries.iter().map(|entry| entry.human(self.sources, color) + "\n\n").collect()
    }
}

impl Extend<Diagnostic> for Report<'_> {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        let entries = diagnostics.into_iter().map(|diagnostic| Entry { lint: None, diagnostic });
        self.entries.extend(entries);
    }
}

/// A note's label, `help` or `note`, and its text without that label.
pub fn split_note(message: &str) -> (&'static str, &str) {
    message.strip_prefix("help: ").map_or(("note", message), |help| ("help", help))
}

impl Entry {
    /// One line, `path:line:column: error[lint-name]: text`, with no line break at its end.
    pub fn short(&self, sources: &Sources) -> String {
        let Diagnostic { severity, message, span, .. } = &self.diagnostic;
        let place = span.map(|span| sources.locate(span)).map_or_else(String::new, |at| {
            format!("{}:{}:{}: ", at.file.path().display(), at.line, at.column)
        });
        let lint = self.lint.map_or_else(String::new, |lint| format!("[{lint}]"));
        format!("{place}{}{lint}: {}", severity.as_str(), message.replace('\n', " "))
    }

    /// The style of rustc, with source lines and notes, and with no line break at its end.
    pub fn human(&self, sources: &Sources, color: bool) -> String {
        let Diagnostic { severity, message, span, notes, .. } = &self.diagnostic;
        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            _ => Level::NOTE,
        };
        let mut title = level.primary_title(message);
        if let Some(lint) = self.lint {
            title = title.id(lint);
        }

        let mut main = Group::with_title(title).elements(span.map(|span| snippet(sources, span)));
        let mut elsewhere = Vec::new();
        for note in notes {
            let (label, text) = split_note(&note.message);
            let level = if label == "help" { Level::HELP } else { Level::NOTE };
            match note.span {
                Some(at) => {
                    elsewhere.push(level.secondary_title(text).element(snippet(sources, at)))
                }
                None => main = main.element(level.message(text)),
            }
        }
        let groups: Vec<_> = std::iter::once(main).chain(elsewhere).collect();
        if color { Renderer::styled() } else { Renderer::plain() }.render(&groups)
    }
}

fn snippet(sources: &Sources, span: Span) -> Snippet<'_, annotate_snippets::Annotation<'_>> {
    let at = sources.locate(span);
    // The renderer indexes all the text that it is given, so it gets only the lines that it shows.
    let text = at.file.text();
    let start = text[..at.range.start].rfind('\n').map_or(0, |newline| newline + 1);
    let end = text[at.range.end..].find('\n').map_or(text.len(), |newline| at.range.end + newline);
    Snippet::source(&text[start..end])
        .line_start(at.line)
        .path(at.file.path().to_string_lossy())
        .annotation(AnnotationKind::Primary.span(at.range.start - start..at.range.end - start))
}
