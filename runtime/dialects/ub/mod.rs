//! The `ub` dialect: poison values, and points that control never reaches.

crate::include_dialect!("ub");
