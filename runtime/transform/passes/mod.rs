//! MLIR's generic passes. They work on any dialect that declares its traits and interfaces.
//!
//! What is unknown forbids a change: an op whose effects, regions or uses of symbols are not known is never erased,
//! moved, merged or inlined.

mod canonicalize;

pub use self::canonicalize::Canonicalizer;
use crate::pass::Registry;

/// Adds each pass of this module under the flag that `mlir-opt` has for it.
pub fn register_all(registry: &mut Registry) {
    registry.add::<Canonicalizer>();
}
