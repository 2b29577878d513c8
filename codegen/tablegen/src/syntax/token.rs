//! The tokens of the preprocessed text.

use memchr::{memchr, memchr2};

use super::{Rule, skip_spaces};
use crate::preprocess::is_word;

// The letters that stand for tokens in a [`Shape`](super::shape::Shape), and in the grammar.
const CODE: u8 = b'C';
const ELLIPSIS: u8 = b'E';
const INTEGER: u8 = b'N';
const OPERATOR: u8 = b'O';
const STRING: u8 = b'S';
const VARIABLE: u8 = b'V';
/// A name or a keyword.
pub(super) const WORD: u8 = b'W';

/// What stands for a token with this letter, if `next` follows it.
#[inline(always)]
pub(super) fn before(letter: u8, next: u8) -> u8 {
    match (letter, matches!(next, b',' | b';' | b'>' | b']' | b')' | b':')) {
        (WORD, true) => b'0',
        (INTEGER, true) => b'1',
        (STRING, true) => b'2',
        (CODE, true) => b'3',
        _ => letter,
    }
}

/// The leaf of a syntax tree that a letter stands for.
#[inline(always)]
pub(super) fn leaf(letter: u8) -> Option<Rule> {
    Some(match letter {
        WORD | b'0' => Rule::identifier,
        INTEGER | b'1' => Rule::integer,
        STRING | b'2' => Rule::string,
        CODE | b'3' => Rule::code,
        OPERATOR => Rule::operator,
        VARIABLE => Rule::variable,
        _ => return None,
    })
}

/// The reserved words that are neither a value nor a type.
#[rustfmt::skip]
pub(super) fn is_keyword(word: &[u8]) -> bool {
    matches!(word,
        b"assert" | b"bits" | b"class" | b"def" | b"defm" | b"defset" | b"deftype" | b"defvar"
        | b"dump" | b"else" | b"field" | b"foreach" | b"if" | b"in" | b"include" | b"let" | b"list"
        | b"multiclass" | b"then")
}

/// The tokens from an offset on, each with its own.
pub(crate) fn tokens(text: &str, mut at: usize) -> impl Iterator<Item = (usize, &str)> {
    std::iter::from_fn(move || {
        let start = skip_spaces(text, at);
        (start < text.len()).then(|| {
            at = token(text.as_bytes(), start).1;
            (start, &text[start..at])
        })
    })
}

/// The token that starts here: its letter or else its one character, and its end. The preprocessor
/// has checked that literals are closed, and that all else is ASCII.
#[inline(always)]
pub(super) fn token(text: &[u8], start: usize) -> (u8, usize) {
    let next = if start + 1 < text.len() { text[start + 1] } else { 0 };
    match text[start] {
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => (WORD, run(text, start + 1, is_word)),
        b'0'..=b'9' => number(text, start),
        b'"' => (STRING, string_end(text, start)),
        b'[' if next == b'{' => (CODE, code_end(text, start)),
        b'!' => (OPERATOR, run(text, start + 1, is_word)),
        b'$' if is_word(next) && !next.is_ascii_digit() => {
            (VARIABLE, run(text, start + 1, is_word))
        }
        b'-' | b'+' if next.is_ascii_digit() => {
            (INTEGER, run(text, start + 1, |byte| byte.is_ascii_digit()))
        }
        b'.' if text[start..].starts_with(b"...") => (ELLIPSIS, start + 3),
        character => (character, start + 1),
    }
}

#[inline(always)]
fn run(text: &[u8], mut at: usize, belongs: impl Fn(u8) -> bool) -> usize {
    while at < text.len() && belongs(text[at]) {
        at += 1;
    }
    at
}

/// A name may start with digits too.
fn number(text: &[u8], start: usize) -> (u8, usize) {
    match text[start..] {
        [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit() => {
            (INTEGER, run(text, start + 2, |byte| byte.is_ascii_hexdigit()))
        }
        [b'0', b'b', b'0' | b'1', ..] => {
            (INTEGER, run(text, start + 2, |byte| matches!(byte, b'0' | b'1')))
        }
        _ => {
            let digits_end = run(text, start, |byte| byte.is_ascii_digit());
            let end = run(text, digits_end, is_word);
            (if end == digits_end { INTEGER } else { WORD }, end)
        }
    }
}

fn string_end(text: &[u8], mut at: usize) -> usize {
    while let Some(len) = memchr2(b'"', b'\\', &text[at + 1..]) {
        at += len + 2;
        if text[at - 1] == b'"' {
            return at;
        }
    }
    text.len()
}

fn code_end(text: &[u8], start: usize) -> usize {
    let mut at = start + 2;
    while let Some(len) = memchr(b'}', &text[at..]) {
        at += len + 1;
        if text.get(at) == Some(&b']') {
            return at + 1;
        }
    }
    text.len()
}
