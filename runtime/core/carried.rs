//! The body of a type or attribute whose syntax is not known.
//!
//! It is text, but some things in text mean something only in their file: aliases, the numbers of distinct attributes
//! and the keys of resources. Those are cut out and held as what they stand for, and a printer names them anew.

use std::fmt::Write;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use crate::lexer;
use crate::text::Printer;
use crate::{Attribute, Context, Identifier};

/// Something cut out of carried text. A type is held as a [`TypeAttr`](crate::attributes::TypeAttr).
#[derive(Clone, Copy)]
pub(crate) struct Held {
    /// Where in the remaining text it stood.
    pub offset: usize,
    pub value: Attribute,
}

/// Two bodies are equal if they differ only in blanks and in the use of aliases. A context keeps the first spelling.
#[derive(Clone)]
pub(crate) struct Carried {
    key: Identifier,
    text: Identifier,
    holding: Option<Box<Holding>>,
}

#[derive(Clone)]
struct Holding {
    held: Box<[Held]>,
    /// Made only on demand: written out, what is shared is repeated, and may be vastly longer.
    written_out: OnceLock<String>,
}

impl Carried {
    /// The body that is `text` with each of `held`, which are in order, put in its place.
    pub fn new(cx: &Context, text: &str, held: &[Held]) -> Self {
        if !held.is_empty() {
            cx.interned.has_aliasable.raise();
        }
        let holding = (!held.is_empty())
            .then(|| Box::new(Holding { held: held.into(), written_out: OnceLock::new() }));
        let text = Identifier::new(cx, text);
        let body = Self { key: text, text, holding };
        let spelled = Printer::render(cx, |p| p.carried_for_comparison(&body));
        Self { key: Identifier::new(cx, &key_of(cx, &spelled)), ..body }
    }

    /// The text, less what is held.
    pub fn text<'c>(&self, cx: &'c Context) -> &'c str {
        self.text.as_str(cx)
    }

    pub fn held(&self) -> &[Held] {
        self.holding.as_ref().map_or(&[], |holding| &holding.held)
    }

    /// A short text that is the same for equal bodies, and for no others.
    pub fn key<'c>(&self, cx: &'c Context) -> &'c str {
        self.key.as_str(cx)
    }

    /// The text, with what is held written out in it as far as [`Attribute::display`] would.
    pub fn as_str<'c>(&'c self, cx: &'c Context) -> &'c str {
        let Some(holding) = &self.holding else { return self.text(cx) };
        holding.written_out.get_or_init(|| Printer::render(cx, |p| p.carried(self, 0)))
    }
}

impl PartialEq for Carried {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Carried {}

impl Hash for Carried {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

/// Starts a number that stands for something in a key. Text that was read has it only in strings.
pub(crate) const MARK: char = '\0';

/// `text` less the blanks that part no words, and with a number in place of the inside of each `<...>`.
///
/// The numbers keep a key short, so that nested bodies can be spelled by their keys, however much they share.
fn key_of(cx: &Context, mut text: &str) -> String {
    let (mut key, mut open) = (String::new(), Vec::new());
    while let Some(first) = text.chars().next() {
        let (unit, rest) = text.split_at(unit_length(text));
        match first {
            _ if first.is_ascii_whitespace() => {
                if needs_blank(&key, rest) {
                    key.push(' ');
                }
            }
            '<' => {
                key.push('<');
                open.push(key.len());
            }
            '>' => {
                if let Some(start) = open.pop().filter(|&start| !key[start..].starts_with(MARK)) {
                    let inside = Identifier::new(cx, &key[start..]);
                    key.truncate(start);
                    _ = write!(key, "{MARK}{}", inside.0);
                }
                key.push('>');
            }
            _ => key.push_str(unit),
        }
        text = rest;
    }
    key
}

/// The length of the string, comment, word, arrow, run of blanks or other character that `text` starts with.
pub(crate) fn unit_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let run = |wanted: fn(u8) -> bool| bytes.iter().take_while(|&&byte| wanted(byte)).count();
    match bytes {
        [b'"', ..] => lexer::string_end(bytes, 1).unwrap_or(1),
        [b'/', b'/', ..] => text.find('\n').map_or(text.len(), |end| end + 1),
        [b'-', b'>', ..] => 2,
        [first, ..] if first.is_ascii_whitespace() => run(|byte| byte.is_ascii_whitespace()),
        [first, ..] if lexer::in_identifier(*first) => run(lexer::in_identifier),
        _ => text.chars().next().map_or(0, char::len_utf8),
    }
}

/// Whether two texts would read differently with nothing between them. In a shape, `4 x i8` is `4xi8`.
pub(crate) fn needs_blank(before: &str, after: &str) -> bool {
    let (before, after) = (before.as_bytes(), after.as_bytes());
    let in_word = |byte: Option<&u8>| byte.is_some_and(|&byte| lexer::in_identifier(byte));
    if !in_word(before.last()) || !in_word(after.first()) {
        return false;
    }
    // A look back of bounded length keeps a long shape linear.
    let in_shape = before.iter().rev().take(64).take_while(|b| matches!(b, b'0'..=b'9' | b'x'));
    let (rest, shape) = before.split_at(before.len() - in_shape.count());
    let is_shape = match shape {
        [] => false,
        [b'x', ..] => matches!(rest.last(), Some(b'?' | b'*' | b']')),
        _ => !in_word(rest.last()),
    };
    !(is_shape && shape.ends_with(b"x") != after.starts_with(b"x"))
}
