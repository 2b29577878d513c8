//! The text of types, attributes and locations, and the parts of a file that serve them:
//! alias definitions and the `{-# ... #-}` section.

mod brackets;
mod parse;
mod print;

pub(crate) use parse::{ParserState, expansion_limit};
pub(crate) use print::{MAX_UNALIASED_BYTES, PrinterState};
