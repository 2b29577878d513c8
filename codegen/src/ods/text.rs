//! Strings that know where they were written.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::Span;

/// A string and its place in the source. It compares as the string alone, and cloning is cheap.
#[derive(Clone)]
pub struct Text {
    value: Arc<str>,
    /// Of a string that was put together from several literals, the first.
    pub span: Span,
}

impl Text {
    pub fn new(value: &str, span: Span) -> Self {
        Self { value: value.into(), span }
    }

    pub fn as_str(&self) -> &str {
        &self.value
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.value
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        &self.value
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Eq for Text {}

impl PartialEq<str> for Text {
    fn eq(&self, other: &str) -> bool {
        *self.value == *other
    }
}

impl PartialEq<&str> for Text {
    fn eq(&self, other: &&str) -> bool {
        *self.value == **other
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}
