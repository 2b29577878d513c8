//! The `dlti` dialect: the layout of data, and other facts about the target.
//!
//! [`DataLayout`] answers for the sizes and alignments of types, and [`query`] for any other fact.

crate::include_dialect!("dlti");

mod layout;
mod tables;
mod verify;

pub use self::layout::{Alignment, DataLayout, DataLayoutTypeInterface};
pub use self::tables::query;
