//! The error of a `try_new`.

use std::fmt;

use crate::{Diagnostic, Severity};

/// Why some arguments do not make a type or an attribute.
///
/// It has no location. `?` turns it into a [`Diagnostic`] that has none either, and `op.error(cx, invalid)` gives it one.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Invalid(pub(crate) String);

impl Invalid {
    /// An error with this message.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Invalid {}

impl From<Invalid> for Diagnostic {
    fn from(Invalid(message): Invalid) -> Self {
        Self::at(Severity::Error, None, message)
    }
}

/// Turns a `try_new` into a `new`.
#[track_caller]
pub fn valid<T>(made: Result<T, Invalid>) -> T {
    match made {
        Ok(value) => value,
        Err(invalid) => panic!("{invalid}"),
    }
}
