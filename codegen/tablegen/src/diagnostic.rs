//! Errors, warnings and notes, as data.

use crate::Span;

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
        Self { severity, message: message.into(), span: span.into(), notes: Vec::new() }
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
}
