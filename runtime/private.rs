//! What generated code needs, under the one name `rt`. It may change in any release.

pub use opgen_core::__private::*;

/// The names that Rust written in a `.td` file can use.
pub mod scope {
    pub use crate::attributes::*;
    pub use crate::interfaces::*;
    pub use crate::types::*;
    pub use crate::*;
}
