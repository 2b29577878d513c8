//! Diagnostics as people and editors read them.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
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
        let text = if color { Renderer::styled() } else { Renderer::plain() }.render(&groups);
        let mut parts = text.split(END_OF_PLACE);
        let is_place = |c: char| c == ':' || c.is_ascii_digit();
        parts
            .next()
            .into_iter()
            .chain(parts.map(|part| part.trim_start_matches(is_place)))
            .collect()
    }
}

/// How many bytes of a line are kept on each side of a span. It is more than the renderer shows.
const MAX_CONTEXT: usize = 512;
/// How many bytes of a span are marked.
const MAX_MARKED: usize = 2048;
/// The renderer follows a path with a column that it counts from where the line was cut. So it is given the true place
/// as the path, and what it adds after this noncharacter is dropped.
const END_OF_PLACE: char = '\u{ffff}';

/// The renderer measures all the text that it is given, so it gets little more than it shows.
fn snippet(sources: &Sources, span: Span) -> Snippet<'_, Annotation<'_>> {
    let at = sources.locate(span);
    let text = at.file.text();
    let marked =
        at.range.start..text.floor_char_boundary(at.range.end.min(at.range.start + MAX_MARKED));
    let before =
        &text[text.floor_char_boundary(marked.start.saturating_sub(MAX_CONTEXT))..marked.start];
    let before = before.rsplit_once('\n').map_or(before, |(_, line)| line);
    let after = &text[marked.end..text.floor_char_boundary(marked.end + MAX_CONTEXT)];
    let after = after.split_once('\n').map_or(after, |(line, _)| line);

    let start = marked.start - before.len();
    Snippet::source(&text[start..marked.end + after.len()])
        .line_start(at.line)
        .path(format!("{}:{}:{}{END_OF_PLACE}", at.file.path().display(), at.line, at.column))
        .annotation(AnnotationKind::Primary.span(before.len()..marked.end - start))
}
