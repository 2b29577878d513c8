//! Checks MLIR ODS files and generates Rust dialects from them, in a build script.
//!
//! ```no_run
//! // In `main` of build.rs:
//! opgen_codegen::build("toy.td");
//! ```
//!
//! The crate then takes the dialect in with `opgen_runtime::include_dialect!("toy")`. [`Config`] has
//! the options: include directories, other crates' dialects, lint levels and skipped hooks.

#[cfg(feature = "tools")]
mod analysis;
mod cargo;
mod config;
mod emit;
mod generate;
#[cfg(feature = "tools")]
mod hook_list;
mod lint;
mod load;
mod lower;
#[cfg(feature = "tools")]
mod markdown;
mod ods;
mod openmp;
#[cfg(feature = "tools")]
mod places;
mod report;
mod stack;

pub use cargo::Generated;
pub use config::{Config, Error, build};
pub use lint::Level;
pub use opgen_schema::Definitions;

/// What only the programs of `opgen-cli` need. It may change in any release.
#[doc(hidden)]
pub mod __cli {
    #[cfg(feature = "tools")]
    pub use crate::analysis::{Analysis, Completion, CompletionKind};
    pub use crate::config::definitions;
    pub use crate::generate::Module;
    pub use crate::lint::{Levels, Lint, Scope, UnknownLint};
    pub use crate::load::{Input, Loaded};
    pub use crate::lower::Options;
    pub use crate::lower::names::module_name;
    pub use crate::openmp::{gen_openmp_clause_ops, verify_openmp_ops};
    #[cfg(feature = "tools")]
    pub use crate::places::Written;
    pub use crate::report::{Entry, Report, split_note};
    pub use crate::stack::on_deep_stack;
    pub use opgen_output::{Replace, write_file};
}
