//! Errors, warnings and notes, as data.

use crate::Span;
use crate::spelling::closest;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Information, such as the output of `dump`.
    Note,
    /// Something suspect that does not stop evaluation.
    Warning,
    /// The input is refused.
    Error,
}

impl Severity {
    /// The word that introduces the message: `note`, `warning` or `error`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// A message about the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How serious it is.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where. Absent only when there is no text to point at, as for an unreadable root file.
    pub span: Option<Span>,
    /// Hints, and the chain of instantiations from the innermost outwards.
    pub notes: Vec<Note>,
    #[doc(hidden)]
    pub fix: Option<Box<Fix>>,
}

/// An edit that mends a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// The edit replaces the last `old` in this text. Where there is none, it does not apply.
    pub span: Span,
    /// Empty to insert at the end of the span.
    pub old: String,
    /// What takes its place.
    pub new: String,
    /// Whether it takes no guess at what was meant.
    pub is_safe: bool,
}

impl Fix {
    /// An edit that can be made unseen.
    pub fn safe(span: Span, old: impl Into<String>, new: impl Into<String>) -> Self {
        Self { span, old: old.into(), new: new.into(), is_safe: true }
    }

    /// An edit that is only offered.
    pub fn guess(span: Span, old: impl Into<String>, new: impl Into<String>) -> Self {
        Self { is_safe: false, ..Self::safe(span, old, new) }
    }
}

/// A remark attached to a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The remark.
    pub message: String,
    /// The text that it is about, if any.
    pub span: Option<Span>,
}

impl Diagnostic {
    /// A diagnostic with no notes.
    pub fn new(
        severity: Severity,
        span: impl Into<Option<Span>>,
        message: impl Into<String>,
    ) -> Self {
        Self { severity, message: message.into(), span: span.into(), notes: Vec::new(), fix: None }
    }

    /// An error with no notes.
    pub fn error(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, span, message)
    }

    /// A warning with no notes.
    pub fn warning(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, span, message)
    }

    /// Appends a note.
    #[must_use]
    pub fn with_note(mut self, span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        self.notes.push(Note { message: message.into(), span: span.into() });
        self
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_fix(self, fix: impl Into<Option<Fix>>) -> Self {
        Self { fix: fix.into().map(Box::new), ..self }
    }

    /// Offers the candidate that `name` may be a misspelling of, after `sigil`, as help and as a fix.
    #[doc(hidden)]
    #[must_use]
    pub fn with_suggestion<'a>(
        self,
        name: &str,
        sigil: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let Some(meant) = closest(name, candidates) else { return self };
        let fix = self.span.map(|span| Fix::guess(span, name, meant));
        self.with_note(None, format!("help: did you mean `{sigil}{meant}`?")).with_fix(fix)
    }
}
