//! How a pattern, or a function that a rule calls, says that it does not apply.

use std::borrow::Cow;
use std::fmt;

use crate::{Diagnostic, Invalid};

/// What a pattern gives: it has rewritten its op, or says why not.
pub type Match<T = ()> = Result<T, Decline>;

/// Why a pattern does not apply. `?` makes one from a string, or from the error of a builder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decline(Cow<'static, str>);

impl From<&'static str> for Decline {
    fn from(why: &'static str) -> Self {
        Self(why.into())
    }
}

impl From<String> for Decline {
    fn from(why: String) -> Self {
        Self(why.into())
    }
}

impl From<Diagnostic> for Decline {
    fn from(error: Diagnostic) -> Self {
        error.message().to_owned().into()
    }
}

impl From<Invalid> for Decline {
    fn from(error: Invalid) -> Self {
        error.to_string().into()
    }
}

impl fmt::Display for Decline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// Declines unless `condition` holds.
#[inline]
pub fn require(condition: bool, why: &'static str) -> Match {
    if condition { Ok(()) } else { Err(why.into()) }
}
