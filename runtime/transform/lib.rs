//! The rewriter and the passes of `opgen-runtime`, which exports all of this and is the package to depend on.
//!
//! It names no dialect but `builtin`: all that it knows of an op, it learns from traits and interfaces.

pub mod conversion;
pub mod dataflow;
pub mod pass;
pub mod passes;
pub mod rewrite;

#[doc(hidden)]
pub use rewrite::rules::rule_patterns as __rule_patterns;
