//! How much of the text the parser may see for one statement.
//!
//! The parser holds all of a statement in memory and cannot be interrupted, so the only way to
//! bound its work is to cut its input short.

use memchr::{memchr2, memmem};

use super::{skip_spaces, token_at};
use crate::limits;
use crate::preprocess::is_word;

/// The number of tokens between two marks, and so the tolerance of the limit.
const STRIDE: usize = 1024;

pub(super) struct Windows {
    /// The offset of every `STRIDE`th token.
    marks: Vec<usize>,
    text_len: usize,
}

pub(super) struct Window {
    /// A statement that goes past this offset is too long.
    pub limit: usize,
    /// Where to cut the text. It is later, so that the cut causes no syntax error before the limit.
    pub end: usize,
}

impl Windows {
    pub fn new(text: &str) -> Self {
        let (mut marks, mut at) = (Vec::new(), 0);
        while at < text.len() && text.len() > limits::STATEMENT_TOKENS {
            marks.push(at);
            at = (0..STRIDE).fold(at, |at, _| token_end(text, at));
        }
        Self { marks, text_len: text.len() }
    }

    /// The window of the statement that starts at `start`.
    pub fn at(&self, start: usize) -> Window {
        let next = self.marks.partition_point(|&mark| mark < start);
        let last = next + limits::STATEMENT_TOKENS / STRIDE;
        let offset = |mark: usize| self.marks.get(mark).copied().unwrap_or(self.text_len);
        Window { limit: offset(last), end: offset(last + 1) }
    }
}

/// The tokens from an offset on, each with its own.
pub(crate) fn tokens(text: &str, mut at: usize) -> impl Iterator<Item = (usize, &str)> {
    std::iter::from_fn(move || {
        let start = skip_spaces(text, at);
        at = token_end(text, start);
        (start < text.len()).then(|| (start, &text[start..at]))
    })
}

/// The end of the next token, where a string or a code block is one.
fn token_end(text: &str, at: usize) -> usize {
    let (bytes, mut at) = (text.as_bytes(), skip_spaces(text, at));
    match &bytes[at..] {
        [b'[', b'{', code @ ..] => memmem::find(code, b"}]").map_or(text.len(), |len| at + len + 4),
        [b'"', ..] => loop {
            let Some(len) = memchr2(b'"', b'\\', &bytes[at + 1..]) else { return text.len() };
            at += len + 2;
            if bytes[at - 1] == b'"' {
                return at;
            }
        },
        [b'!' | b'$', next, ..] if is_word(*next) => token_at(text, at + 1).end as usize,
        _ => token_at(text, at).end as usize,
    }
}
