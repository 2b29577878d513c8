//! Where the bytes of a string were written.

use std::ops::Range;

use super::{Store, ValueId};
use crate::Span;

pub(crate) enum Origin {
    Literal(u32),
}

impl Store {
    pub fn span_in_string(&self, _: ValueId, _: Range<usize>) -> Option<Span> {
        None
    }
}
