//! The bundled dialects. Each but `builtin` is behind the cargo feature of its name.
//!
//! They are generated from the `.td` files of `opgen-opdefs`, and their hooks use only what any
//! other crate's dialect can.

pub mod builtin;

use crate::Context;

/// Registers every bundled dialect whose cargo feature is on.
pub fn register_all(cx: &mut Context) {
    cx.register::<builtin::BuiltinDialect>();
}
