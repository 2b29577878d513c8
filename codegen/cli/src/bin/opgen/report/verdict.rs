//! The kinds of finding that no lint gives.

/// What a finding of `opgen diff` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Text,
    Bytecode,
    Api,
    /// Old Rust still compiles, but needs a look.
    Review,
    Undecided,
}

impl Verdict {
    pub const ALL: [Self; 5] =
        [Self::Text, Self::Bytecode, Self::Api, Self::Review, Self::Undecided];

    /// Its name in reports, and what it means.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Text => {
                ("breaks-text", "IR that was accepted is refused, or means something else.")
            }
            Self::Bytecode => {
                ("breaks-bytecode", "Stored bytecode is refused, or means something else.")
            }
            Self::Api => ("breaks-api", "Rust that uses the old names no longer compiles."),
            Self::Review => {
                ("review-rust", "Rust that uses the old names compiles, but needs attention.")
            }
            Self::Undecided => {
                ("undecided", "Only code that opgen cannot run can tell whether this breaks IR.")
            }
        }
    }
}
