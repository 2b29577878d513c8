//! Reads, writes and stores one value, as its [`Codec`] says.

pub(crate) mod convert;
mod parse;
mod print;

pub(super) use self::parse::{parse, parse_optional};
pub(super) use self::print::print;
use super::Codec;
