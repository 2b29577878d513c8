//! Tests of the runtime, through its public API.

mod builtin;
mod edits;
#[cfg(feature = "opt")]
mod files;
mod ir;
mod limits;
#[cfg(feature = "opt")]
mod opt;
