//! Errors, warnings and their notes.

use std::fmt::{self, Display};

use crate::{Context, Location, Operation};

/// A diagnostic in inlined code shows this many of the calls that led there.
const MAX_CALLS: usize = 10;

/// The result of parsing, building or verifying.
pub type Result<T = (), E = Diagnostic> = std::result::Result<T, E>;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The input is refused.
    Error,
    /// The input is accepted, but is suspect.
    Warning,
    /// Information that stands alone.
    Remark,
    /// Information that belongs to another diagnostic.
    Note,
}

impl Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Remark => "remark",
            Self::Note => "note",
        })
    }
}

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Position {
    /// The file's name.
    pub file: String,
    /// The line, counted from 1.
    pub line: u32,
    /// The column, counted in characters from 1.
    pub column: u32,
}

impl Position {
    /// The place at this line and column of `file`.
    pub fn new(file: impl Into<String>, line: u32, column: u32) -> Self {
        Self { file: file.into(), line, column }
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// A message about the input, with its place and its notes. It does not borrow the [`Context`].
///
/// It displays as MLIR's `file:line:column: error: message`, one line for each of its [parts](Self::parts), and then
/// any further diagnostics that were found in the same run.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Content>);

#[derive(Clone, PartialEq, Eq)]
struct Content {
    severity: Severity,
    position: Option<Position>,
    message: String,
    calls: Vec<Diagnostic>,
    notes: Vec<Diagnostic>,
    further: Vec<Diagnostic>,
    unknown_name: Option<String>,
}

impl Diagnostic {
    /// A diagnostic at `location`.
    pub fn new(
        cx: &Context,
        severity: Severity,
        location: Location,
        message: impl Display,
    ) -> Self {
        let position = |location: Location| {
            let (file, line, column) = location.file_position(cx)?;
            Some(Position::new(file.as_str(cx), line, column))
        };
        let mut this = Self::at(severity, position(location), message.to_string());
        let calls = location.frames(cx).take(1 + MAX_CALLS).filter_map(position).skip(1);
        this.0.calls =
            calls.map(|call| Self::at(Severity::Note, Some(call), "called from".into())).collect();
        this
    }

    /// A diagnostic at a place in a file, for what has no location.
    #[cold]
    pub fn at(severity: Severity, position: Option<Position>, message: String) -> Self {
        Self(Box::new(Content {
            severity,
            position,
            message,
            calls: Vec::new(),
            notes: Vec::new(),
            further: Vec::new(),
            unknown_name: None,
        }))
    }

    /// Adds a note that points at `location`.
    #[must_use]
    pub fn with_note(self, cx: &Context, location: Location, message: impl Display) -> Self {
        self.noting(Self::new(cx, Severity::Note, location, message))
    }

    pub(crate) fn noting(mut self, mut note: Self) -> Self {
        note.0.severity = Severity::Note;
        // As in MLIR, a note that has no place of its own points where its parent does.
        note.0.position = note.0.position.or_else(|| self.0.position.clone());
        self.0.notes.push(note);
        self
    }

    /// Says the same thing in other words, at the same place. The notes are dropped with the old words.
    #[must_use]
    pub fn with_message(mut self, message: impl Display) -> Self {
        (self.0.message, self.0.notes) = (message.to_string(), Vec::new());
        self
    }

    /// Points at `position`, unless it has a place already.
    pub(crate) fn or_at(mut self, position: Position) -> Self {
        self.0.position.get_or_insert(position);
        self
    }

    pub(crate) fn about_unknown(mut self, name: impl Display) -> Self {
        self.0.unknown_name = Some(name.to_string());
        self
    }

    /// Reports `next` as well, after this one.
    #[must_use]
    pub fn followed_by(mut self, mut next: Self) -> Self {
        let rest = std::mem::take(&mut next.0.further);
        self.0.further.push(next);
        self.0.further.extend(rest);
        self
    }

    /// Fails with all of `errors`, if there are any.
    pub fn all(errors: impl IntoIterator<Item = Self>) -> Result {
        errors.into_iter().reduce(Self::followed_by).map_or(Ok(()), Err)
    }

    /// This diagnostic, and then the further ones that were found in the same run.
    pub fn iter(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.0.further)
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// Where it points, unless its location names no file.
    pub fn position(&self) -> Option<&Position> {
        self.0.position.as_ref()
    }

    /// Its text, without place, severity or notes.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The name that no registered dialect defines, if that is what is wrong: `demo.op`, `!demo.type` or
    /// `#demo.attribute`.
    pub fn unknown_name(&self) -> Option<&str> {
        self.0.unknown_name.as_deref()
    }

    /// Its notes.
    pub fn notes(&self) -> &[Self] {
        &self.0.notes
    }

    /// All that is shown of it: itself, the calls that led there if it is in inlined code, and its notes.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.0.calls).chain(&self.0.notes)
    }

    /// The first line of its display.
    pub fn headline(&self) -> impl Display {
        fmt::from_fn(|f| match self.position() {
            Some(position) => write!(f, "{position}: {}: {}", self.severity(), self.message()),
            None => write!(f, "<unknown>:0: {}: {}", self.severity(), self.message()),
        })
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, line) in self.iter().flat_map(Self::parts).enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "\n" }, line.headline())?;
        }
        Ok(())
    }
}

// `unwrap` and a failing `main` show `Debug`, and the readable form is the useful one there.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}

impl Location {
    /// An error at this location.
    pub fn error(self, cx: &Context, message: impl Display) -> Diagnostic {
        Diagnostic::new(cx, Severity::Error, self, message)
    }

    /// A warning at this location, for [`Context::report`].
    pub fn warning(self, cx: &Context, message: impl Display) -> Diagnostic {
        Diagnostic::new(cx, Severity::Warning, self, message)
    }
}

impl Operation {
    /// An error at this operation that starts with its name: `'dialect.name' op message`.
    pub fn error(self, cx: &Context, message: impl Display) -> Diagnostic {
        self.location(cx).error(cx, format_args!("'{}' op {message}", self.name(cx)))
    }
}
