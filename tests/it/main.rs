//! Tests of the runtime, through its public API.

mod builtin;
mod edits;
#[cfg(feature = "opt")]
mod files;
mod ir;
mod limits;
#[cfg(feature = "omp")]
mod omp;
#[cfg(feature = "opt")]
mod opt;
