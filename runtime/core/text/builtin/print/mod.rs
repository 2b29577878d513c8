//! Writes types, attributes and locations.

mod affine;
mod aliases;
mod attributes;
mod carried;
mod elements;
mod floats;
mod locations;
mod resources;
mod stems;
mod types;
mod unaliased;

use std::fmt::{self, Display};

use rustc_hash::FxHashMap;

use self::aliases::Aliases;
pub(super) use self::stems::is_invented_alias;
pub(crate) use self::unaliased::MAX_UNALIASED_BYTES;
use self::unaliased::Unaliased;
use super::brackets;
use crate::attributes::Resource;
use crate::lexer;
use crate::text::Printer;
use crate::{Attribute, Context, Location, Type};

/// What a file has named so far.
#[derive(Default)]
pub(crate) struct PrinterState {
    aliases: Aliases,
    pub unaliased: Unaliased,
    /// Distinct attributes are numbered in the order in which they are printed.
    pub distinct_ids: FxHashMap<Attribute, usize>,
    /// Every use of a resource, in order.
    pub resources: Vec<Resource>,
    /// The text of dialects' types, once the aliases are settled.
    spellings: Option<FxHashMap<Type, Box<str>>>,
}

impl PrinterState {
    /// The state in which another thread prints a part of the file. No alias can be defined while it lives.
    pub fn for_part(&self) -> Self {
        Self {
            aliases: self.aliases.for_part(),
            distinct_ids: self.distinct_ids.clone(),
            unaliased: Unaliased::default(),
            resources: Vec::new(),
            spellings: self.spellings.as_ref().map(|_| FxHashMap::default()),
        }
    }

    /// Goes on from the end of a `part` that began as `start`, and says so, unless it met what must be numbered in order.
    pub fn take_part(&mut self, part: Self, start: &Self) -> bool {
        let is_taken = match (&mut self.aliases, part.aliases) {
            (Aliases::Surveying(survey), Aliases::Surveying(part)) => survey.take_part(&part),
            (whole, Aliases::Needed) => {
                *whole = Aliases::Needed;
                true
            }
            _ => part.distinct_ids.len() == start.distinct_ids.len(),
        };
        self.unaliased.is_cut |= part.unaliased.is_cut;
        self.resources.extend(part.resources.into_iter().filter(|_| is_taken));
        is_taken
    }
}

macro_rules! displayed {
    ($($handle:ident => $print:expr;)*) => {$(
        impl $handle {
            /// Displays as MLIR text, with no aliases. Where that would take more than 64 MiB, `...` stands for the rest.
            pub fn display(self, cx: &Context) -> impl Display {
                fmt::from_fn(move |f| f.pad(&Printer::render(cx, |p| $print(p, self))))
            }
        }
    )*};
}

displayed! {
    Type => Printer::ty;
    Attribute => Printer::attribute;
    Location => Printer::location_in_full;
}

impl Printer<'_> {
    pub(crate) fn signed(&mut self, number: i64) {
        if number < 0 {
            self.text("-");
        }
        self.number(number.unsigned_abs());
    }

    /// Writes `#dialect.body` or `!dialect.body`, or with `<body>` if only that reads back.
    fn dialect_symbol(&mut self, sigil: &str, dialect: &str, body: impl FnOnce(&mut Self)) {
        self.text(sigil);
        self.text(dialect);
        let dot = self.out.len();
        self.text(".");
        body(self);
        let body = &self.out.as_bytes()[dot + 1..];
        if !is_pretty(body) && !is_name_ending_in_hyphen(body) {
            self.out.replace_range(dot..=dot, "<");
            self.text(">");
        }
    }
}

/// Whether `body` is a name, and then nothing or one pair of angle brackets.
fn is_pretty(body: &[u8]) -> bool {
    let name = body
        .iter()
        .take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_')
        .count();
    body.first().is_some_and(u8::is_ascii_alphabetic)
        && match &body[name..] {
            [] => true,
            [b'<', inside @ .., b'>'] => {
                !inside.contains(&b'>') || brackets::matching_end(body, name) == Ok(body.len())
            }
            _ => false,
        }
}

/// In brackets, such a name's last `-` and the closing `>` would read as an arrow.
fn is_name_ending_in_hyphen(body: &[u8]) -> bool {
    body.ends_with(b"-") && body.iter().copied().all(lexer::in_suffix)
}
