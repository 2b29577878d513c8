//! Writes types, attributes and locations.

mod affine;
mod aliases;
mod attributes;
mod elements;
mod floats;
mod locations;
mod resources;
mod types;

use std::fmt::{self, Display};

use rustc_hash::FxHashMap;

use self::aliases::Aliases;
use crate::attributes::Resource;
use crate::text::Printer;
use crate::{Attribute, Context, Location, Type};

/// What a file has named so far.
#[derive(Default)]
pub(crate) struct PrinterState {
    aliases: Aliases,
    /// Distinct attributes are numbered in the order in which they are printed.
    distinct_ids: FxHashMap<Attribute, usize>,
    /// Every use of a resource, in order.
    resources: Vec<Resource>,
}

macro_rules! displayed {
    ($($handle:ident => $print:expr;)*) => {$(
        impl $handle {
            /// Displays as MLIR text, with no aliases.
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
    fn signed(&mut self, number: i64) {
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
        if !is_pretty(&self.out[dot + 1..]) {
            self.out.replace_range(dot..=dot, "<");
            self.text(">");
        }
    }
}

/// Whether `body` is a name, and then nothing or something in angle brackets.
fn is_pretty(body: &str) -> bool {
    let rest = body.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '.' || c == '_');
    body.starts_with(|c: char| c.is_ascii_alphabetic())
        && (rest.is_empty() || (rest.starts_with('<') && rest.ends_with('>')))
}
