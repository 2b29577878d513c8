//! How seriously each lint is taken.

use std::fmt;

use opgen_tablegen::{Diagnostic, Severity};

use super::Lint;
use crate::ods::spelling::closest;

/// What becomes of a lint's findings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// They are not shown.
    Allow,
    /// They are warnings.
    Warn,
    /// They are errors.
    Deny,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Level::Allow => "allow",
            Level::Warn => "warn",
            Level::Deny => "deny",
        })
    }
}

/// The name that stands for all that would otherwise be a warning.
pub(super) const WARNINGS: &str = "warnings";

/// The levels that the user has chosen. The last choice for a lint counts.
#[derive(Clone, Debug, Default)]
pub struct Levels {
    lints: Vec<(Lint, Level)>,
    warnings: Option<Level>,
}

impl Levels {
    /// Sets the level of the lint called `name`, or of all `warnings`.
    pub fn set(&mut self, name: &str, level: Level) -> Result<(), UnknownLint> {
        match Lint::named(name) {
            Some(lint) => self.lints.push((lint, level)),
            None if name == WARNINGS => self.warnings = Some(level),
            None => return Err(UnknownLint(name.to_owned())),
        }
        Ok(())
    }

    /// What becomes of a diagnostic of TableGen itself, which no lint names.
    pub(crate) fn apply(&self, found: &Diagnostic) -> Option<Diagnostic> {
        let mut found = found.clone();
        match self.warnings.filter(|_| found.severity == Severity::Warning) {
            Some(Level::Allow) => return None,
            Some(Level::Deny) => found.severity = Severity::Error,
            _ => {}
        }
        Some(found)
    }

    pub(super) fn of(&self, lint: Lint) -> Level {
        let chosen = self.lints.iter().rfind(|(chosen, _)| *chosen == lint);
        match chosen.map_or(lint.default_level(), |&(_, level)| level) {
            Level::Warn => self.warnings.unwrap_or(Level::Warn),
            level => level,
        }
    }
}

/// A name that no lint has.
#[derive(Clone, Debug)]
pub struct UnknownLint(String);

impl fmt::Display for UnknownLint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no lint is called `{}`", self.0)?;
        let names = Lint::ALL.iter().map(|lint| lint.name()).chain([WARNINGS]);
        closest(&self.0, names).map_or(Ok(()), |name| write!(f, "; did you mean `{name}`?"))
    }
}

impl std::error::Error for UnknownLint {}
