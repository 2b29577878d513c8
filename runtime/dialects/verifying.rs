//! How a verifier refuses.

use std::fmt::Display;

use crate::{Context, Operation, Result};

/// An error that starts with the name of `op`, unless `holds`.
pub fn ensure(
    cx: &Context,
    op: impl Into<Operation>,
    holds: bool,
    message: impl Display,
) -> Result {
    if holds { Ok(()) } else { Err(op.into().error(cx, message)) }
}

/// Like [`ensure`], for the errors in which MLIR does not name the op.
pub fn ensure_at(
    cx: &Context,
    op: impl Into<Operation>,
    holds: bool,
    message: impl Display,
) -> Result {
    if holds { Ok(()) } else { Err(op.into().location(cx).error(cx, message)) }
}
