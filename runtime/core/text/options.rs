//! What to read, and how to print.

/// MLIR text, and the file name that its locations and diagnostics carry.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Source<'a> {
    /// The file's name in diagnostics and locations.
    pub name: &'a str,
    /// The text itself.
    pub text: &'a str,
    /// The number of its first line.
    pub first_line: u32,
}

impl<'a> Source<'a> {
    /// The `text` of the file `name`. A byte-order mark is skipped.
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Self { name, text: text.strip_prefix('\u{feff}').unwrap_or(text), first_line: 1 }
    }

    /// Says that the text is the part of its file that starts at `line`.
    #[must_use]
    pub fn first_line(self, line: u32) -> Self {
        Self { first_line: line, ..self }
    }
}

impl<'a> From<&'a str> for Source<'a> {
    fn from(text: &'a str) -> Self {
        Self::new("<string>", text)
    }
}

impl<'a> From<&'a String> for Source<'a> {
    fn from(text: &'a String) -> Self {
        text.as_str().into()
    }
}

/// How operations are printed. The default is what `mlir-opt` prints with no flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PrintOptions {
    pub(crate) generic: bool,
    pub(crate) local_scope: bool,
    pub(crate) debug_info: bool,
    pub(crate) assume_verified: bool,
}

impl PrintOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Prints every operation in generic form, as `--mlir-print-op-generic` does.
    #[must_use]
    pub fn generic(self, generic: bool) -> Self {
        Self { generic, ..self }
    }

    /// Prints no aliases, and numbers values within the closest isolated operation, as `--mlir-print-local-scope` does.
    #[must_use]
    pub fn local_scope(self, local_scope: bool) -> Self {
        Self { local_scope, ..self }
    }

    /// Prints locations, as `--mlir-print-debuginfo` does.
    #[must_use]
    pub fn debug_info(self, debug_info: bool) -> Self {
        Self { debug_info, ..self }
    }

    /// Skips the verification that makes invalid IR print in generic form. Custom printers may panic on invalid IR.
    #[must_use]
    pub fn assume_verified(self, assume_verified: bool) -> Self {
        Self { assume_verified, ..self }
    }
}
