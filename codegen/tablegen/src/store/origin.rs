//! Strings, and where their bytes were written.
//!
//! A string's text is flat. Beside it lies a recipe that names the strings it was made from, and
//! which is followed only when a diagnostic asks.

use std::ops::Range;

use super::{Kind, Node, Slice, Store, TypeId, ValueId};
use crate::Span;

#[derive(Clone, Copy)]
pub(crate) enum Origin {
    /// No literal holds the text.
    Computed,
    /// The text stands at this offset of the preprocessed stream.
    Literal(u32),
    Concat(ValueId, ValueId),
    /// The strings of a list, with a separator between them.
    Join {
        parts: ValueId,
        separator: ValueId,
    },
    /// The bytes of another string, from an offset on.
    Part {
        of: ValueId,
        start: u32,
    },
}

impl Store {
    pub fn string_from(&mut self, text: Slice, code: bool, origin: Origin) -> ValueId {
        let mut index = 0;
        if !matches!(origin, Origin::Computed) {
            index = self.origins.len() as u32;
            self.origins.push(origin);
        }
        let leaf = Node::leaf(Kind::Str { text, code, origin: index }, TypeId::STRING);
        self.push(Node { size: 1 + text.len() as u32 / 16, ..leaf })
    }

    pub fn string(&mut self, text: &str, origin: Origin) -> ValueId {
        let text = self.text.add(text);
        self.string_from(text, false, origin)
    }

    /// The text, if the value is a string.
    #[inline]
    pub fn str(&self, value: ValueId) -> Option<&str> {
        if let Kind::Str { text, .. } = self.kind(value) { Some(&self.text[text]) } else { None }
    }

    /// The evaluation steps that one quick pass over a value's text is worth, if it has any.
    pub fn text_steps(&self, value: ValueId) -> usize {
        if let Kind::Str { text, .. } = self.kind(value) { text.len() / 32 } else { 0 }
    }

    /// The span of the bytes of `range`, or of as many of them as one literal holds.
    pub fn span_in_string(&self, mut string: ValueId, range: Range<usize>) -> Option<Span> {
        let len_of = |value| self.str(value).map_or(0, str::len);
        let (mut start, mut len) = (range.start, range.len());
        loop {
            let Kind::Str { text, origin, .. } = self.kind(string) else { return None };
            len = len.min(text.len().checked_sub(start)?);
            match self.origins[origin as usize] {
                Origin::Computed => return None,
                Origin::Literal(offset) => {
                    let start = offset as usize + start;
                    return Some(Span::new(start, start + len));
                }
                Origin::Concat(left, right) if start < len_of(left) || len_of(right) == 0 => {
                    string = left;
                }
                Origin::Concat(left, right) => (string, start) = (right, start - len_of(left)),
                Origin::Part { of, start: offset } => {
                    (string, start) = (of, start + offset as usize);
                }
                Origin::Join { parts, separator } => {
                    let parts = &self.items[self.list_items(parts)?];
                    let (&last, others) = parts.split_last()?;
                    string = last;
                    for piece in others.iter().flat_map(|&part| [part, separator]) {
                        if start < len_of(piece) {
                            string = piece;
                            break;
                        }
                        start -= len_of(piece);
                    }
                }
            }
        }
    }
}
