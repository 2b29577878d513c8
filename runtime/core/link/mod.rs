//! Finds hooks, and adds dialects to a context. A compiled dialect and a loaded one take the same path.

mod found;
mod load;
mod missing;
mod registry;

pub use found::{Found, NoHelper, NotFound, verify_clause};
