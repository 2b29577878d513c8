//! Checks ODS files and generates Rust dialects from them.

mod lint;
mod load;
mod markdown;
mod ods;
mod openmp;
mod report;

pub use lint::Level;

/// What only the programs of `opgen-cli` need. It may change in any release.
#[doc(hidden)]
pub mod __cli {
    pub use crate::lint::{Levels, Lint, Scope, UnknownLint};
    pub use crate::load::{Input, Loaded};
    pub use crate::openmp::{gen_openmp_clause_ops, verify_openmp_ops};
    pub use crate::report::{Entry, Report, split_note};
}
