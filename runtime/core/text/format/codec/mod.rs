//! Reads and writes one stored value, as its codec says.

mod parse;
mod print;

pub(super) use self::parse::{is_next, parse, parse_optional};
pub(super) use self::print::print;
