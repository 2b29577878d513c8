//! Splits MLIR text into tokens, one at a time.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    /// A bare identifier. Keywords and `i32` are told apart by their spelling.
    Identifier,
    /// `@name` or `@"name"`.
    AtIdentifier,
    /// `#name`.
    HashIdentifier,
    /// `%name`.
    PercentIdentifier,
    /// `^name`.
    CaretIdentifier,
    /// `!name`.
    ExclamationIdentifier,
    /// Decimal or `0x` digits, without a sign.
    Integer,
    /// Digits with a point, without a sign.
    Float,
    /// A string with its quotes and escapes.
    String,
    /// One of `()[]{}<>,:=+-*/?|`, or `->`, `...`, `{-#` or `#-}`.
    Punctuation,
    End,
    /// Text that is no token. Its spelling is empty, so nothing matches it.
    Invalid(Flaw),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    Character,
    Ellipsis,
    SymbolName,
    AttributeName,
    ValueName,
    BlockName,
    TypeName,
    OpenString,
    Escape,
}

impl Flaw {
    pub fn message(self) -> &'static str {
        match self {
            Self::Character => "unexpected character",
            Self::Ellipsis => "expected three consecutive dots for an ellipsis",
            Self::SymbolName => "@ identifier expected to start with letter or '_'",
            Self::AttributeName => "invalid attribute name",
            Self::ValueName => "invalid SSA name",
            Self::BlockName => "invalid block name",
            Self::TypeName => "invalid type identifier",
            Self::OpenString => "expected '\"' in string literal",
            Self::Escape => "unknown escape in string literal",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub kind: TokenKind,
    /// The spelling, with any sigil or quotes.
    pub text: &'a str,
    /// The byte offset of the first character.
    pub offset: usize,
}

impl<'a> Token<'a> {
    pub fn end(&self) -> usize {
        self.offset + self.text.len()
    }

    /// The contents of a string or the name of a symbol, with escapes replaced.
    pub fn bytes(&self) -> Cow<'a, [u8]> {
        let text = self.contents().as_bytes();
        if memchr::memchr(b'\\', text).is_none() {
            return Cow::Borrowed(text);
        }
        let digit =
            |byte: u8| char::from(byte).to_digit(16).expect("the lexer checks escapes") as u8;
        let mut bytes = Vec::with_capacity(text.len());
        let mut rest = text;
        loop {
            let (byte, tail) = match rest {
                [] => return Cow::Owned(bytes),
                [b'\\', b'n', tail @ ..] => (b'\n', tail),
                [b'\\', b't', tail @ ..] => (b'\t', tail),
                [b'\\', byte @ (b'"' | b'\\'), tail @ ..] => (*byte, tail),
                [b'\\', high, low, tail @ ..] => (digit(*high) << 4 | digit(*low), tail),
                [byte, tail @ ..] => (*byte, tail),
            };
            bytes.push(byte);
            rest = tail;
        }
    }

    /// Like [`Self::bytes`], unless the escapes spell something that is not UTF-8.
    pub fn string(&self) -> Option<Cow<'a, str>> {
        match self.bytes() {
            Cow::Borrowed(_) => Some(Cow::Borrowed(self.contents())),
            Cow::Owned(bytes) => String::from_utf8(bytes).ok().map(Cow::Owned),
        }
    }

    fn contents(&self) -> &'a str {
        let text = self.text.strip_prefix('@').unwrap_or(self.text);
        text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text)
    }

    /// The value of an integer token, if it fits.
    #[inline]
    pub fn integer(&self) -> Option<u128> {
        match self.text.strip_prefix("0x") {
            Some(digits) => u128::from_str_radix(digits, 16).ok(),
            None => self.text.parse::<u64>().map(u128::from).or_else(|_| self.text.parse()).ok(),
        }
    }
}

/// A table of what each ASCII character means, and of `$other` for the bytes beyond.
macro_rules! by_byte {
    ($other:expr, |$byte:ident| $meaning:expr) => {{
        let mut table = [$other; 256];
        let mut $byte = 0u8;
        while $byte.is_ascii() {
            table[$byte as usize] = $meaning;
            $byte += 1;
        }
        table
    }};
}

pub(crate) fn in_identifier(byte: u8) -> bool {
    IN_IDENTIFIER[usize::from(byte)]
}

const IN_IDENTIFIER: [bool; 256] =
    by_byte!(false, |byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.'));

/// Whether `byte` may be part of the name after `%`, `^`, `#` or `!`.
pub(crate) fn in_suffix(byte: u8) -> bool {
    IN_SUFFIX[usize::from(byte)]
}

const IN_SUFFIX: [bool; 256] = by_byte!(false, |byte| IN_IDENTIFIER[byte as usize] || byte == b'-');

/// Whether `text` reads back as one bare identifier.
pub(crate) fn is_bare_identifier(text: &[u8]) -> bool {
    matches!(text.first(), Some(b'a'..=b'z' | b'A'..=b'Z' | b'_'))
        && text.iter().copied().all(in_identifier)
}

/// The first token at or after `offset`.
pub(crate) fn token_at(source: &str, offset: usize) -> Token<'_> {
    let mut token = Token { kind: TokenKind::End, text: "", offset };
    read_token(source, offset, &mut token);
    token
}

/// Like [`token_at`]. To copy a token whose fields have just been written stalls the processor, so the parser has its own
/// written in place.
#[inline(never)]
pub(crate) fn read_token<'a>(source: &'a str, offset: usize, token: &mut Token<'a>) {
    // Nearly every token is a name or one character, and these take no call.
    let bytes = source.as_bytes();
    let start = match bytes.get(offset) {
        Some(b' ') => offset + 1,
        Some(b'\n') => skip_spaces(bytes, offset + 1),
        _ => offset,
    };
    let (kind, end) = match bytes.get(start..) {
        Some(&[first, second, ..]) => match START[usize::from(first)] {
            Start::Single => (TokenKind::Punctuation, start + 1),
            Start::Word => (TokenKind::Identifier, skip_while(bytes, start + 1, in_identifier)),
            Start::Percent if second.is_ascii_digit() => {
                (TokenKind::PercentIdentifier, skip_digits(bytes, start + 2))
            }
            Start::Percent if in_suffix(second) => {
                (TokenKind::PercentIdentifier, skip_while(bytes, start + 2, in_suffix))
            }
            Start::Hash if second.is_ascii_alphabetic() => {
                (TokenKind::HashIdentifier, skip_while(bytes, start + 2, in_suffix))
            }
            Start::Digit => number(bytes, start),
            Start::Minus if second == b'>' => (TokenKind::Punctuation, start + 2),
            Start::Brace if second != b'-' => (TokenKind::Punctuation, start + 1),
            _ => return read_any_token(source, start, token),
        },
        _ => return read_any_token(source, start, token),
    };
    *token = Token { kind, text: &source[start..end], offset: start };
}

#[inline(never)]
fn read_any_token<'a>(source: &'a str, offset: usize, token: &mut Token<'a>) {
    let bytes = source.as_bytes();
    let start = skip_blanks(bytes, offset);
    *token = match scan(bytes, start) {
        Ok((kind, end)) => Token { kind, text: &source[start..end], offset: start },
        Err((flaw, offset)) => Token { kind: TokenKind::Invalid(flaw), text: "", offset },
    };
}

/// What the first byte of a token says about it.
#[derive(Clone, Copy)]
enum Start {
    Single,
    Word,
    Percent,
    Hash,
    Brace,
    Minus,
    Digit,
    Other,
}

const START: [Start; 256] = by_byte!(Start::Other, |byte| match byte {
    b'(' | b')' | b'[' | b']' | b'}' | b'<' | b'>' | b',' | b':' | b'=' | b'?' => Start::Single,
    b'a'..=b'z' | b'A'..=b'Z' | b'_' => Start::Word,
    b'%' => Start::Percent,
    b'#' => Start::Hash,
    b'{' => Start::Brace,
    b'-' => Start::Minus,
    b'0'..=b'9' => Start::Digit,
    _ => Start::Other,
});

/// Skips indentation, eight bytes at a time. It may stop short at the end of the text.
fn skip_spaces(bytes: &[u8], mut at: usize) -> usize {
    while let Some(&chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let others = u64::from_le_bytes(chunk) ^ u64::from_le_bytes([b' '; 8]);
        if others != 0 {
            return at + others.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    at
}

fn skip_blanks(bytes: &[u8], mut at: usize) -> usize {
    loop {
        match bytes.get(at) {
            Some(b' ' | b'\t' | b'\n' | b'\r' | 0) => at += 1,
            Some(b'/') if bytes.get(at + 1) == Some(&b'/') => {
                at = memchr::memchr2(b'\n', b'\r', &bytes[at..])
                    .map_or(bytes.len(), |length| at + length);
            }
            _ => return at,
        }
    }
}

fn skip_while(bytes: &[u8], mut at: usize, wanted: impl Fn(u8) -> bool) -> usize {
    while bytes.get(at).is_some_and(|&byte| wanted(byte)) {
        at += 1;
    }
    at
}

fn skip_digits(bytes: &[u8], at: usize) -> usize {
    skip_while(bytes, at, |byte| byte.is_ascii_digit())
}

/// The kind and end of the token at `start`, or what is wrong and where.
fn scan(bytes: &[u8], start: usize) -> Result<(TokenKind, usize), (Flaw, usize)> {
    let next = start + 1;
    let prefixed = |kind, flaw| match bytes.get(next) {
        Some(b'0'..=b'9') => Ok((kind, skip_digits(bytes, next))),
        Some(&byte) if in_suffix(byte) => Ok((kind, skip_while(bytes, next, in_suffix))),
        _ => Err((flaw, start)),
    };
    match &bytes[start..] {
        [] => Ok((TokenKind::End, start)),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            Ok((TokenKind::Identifier, skip_while(bytes, next, in_identifier)))
        }
        [b'0'..=b'9', ..] => Ok(number(bytes, start)),
        [b'-', b'>', ..] => Ok((TokenKind::Punctuation, start + 2)),
        [b'{', b'-', b'#', ..] | [b'#', b'-', b'}', ..] | [b'.', b'.', b'.', ..] => {
            Ok((TokenKind::Punctuation, start + 3))
        }
        [b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>', ..]
        | [b',' | b':' | b'=' | b'+' | b'-' | b'*' | b'/' | b'?' | b'|', ..] => {
            Ok((TokenKind::Punctuation, next))
        }
        [b'%', ..] => prefixed(TokenKind::PercentIdentifier, Flaw::ValueName),
        [b'^', ..] => prefixed(TokenKind::CaretIdentifier, Flaw::BlockName),
        [b'#', ..] => prefixed(TokenKind::HashIdentifier, Flaw::AttributeName),
        [b'!', ..] => prefixed(TokenKind::ExclamationIdentifier, Flaw::TypeName),
        [b'"', ..] => Ok((TokenKind::String, string_end(bytes, next)?)),
        [b'@', b'"', ..] => Ok((TokenKind::AtIdentifier, string_end(bytes, start + 2)?)),
        [b'@', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            Ok((TokenKind::AtIdentifier, skip_while(bytes, next, in_identifier)))
        }
        [b'@', ..] => Err((Flaw::SymbolName, next)),
        [b'.', ..] => Err((Flaw::Ellipsis, next)),
        _ => Err((Flaw::Character, start)),
    }
}

/// The kind and the end of the token that starts with a digit at `start`.
#[inline(always)]
pub(crate) fn number(bytes: &[u8], start: usize) -> (TokenKind, usize) {
    // In `0xi32` the `x` starts the next token.
    if matches!(&bytes[start..], [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit()) {
        return (TokenKind::Integer, skip_while(bytes, start + 2, |byte| byte.is_ascii_hexdigit()));
    }
    let point = skip_digits(bytes, start);
    if bytes.get(point) != Some(&b'.') {
        return (TokenKind::Integer, point);
    }
    let exponent = skip_digits(bytes, point + 1);
    match &bytes[exponent..] {
        [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => {
            (TokenKind::Float, skip_digits(bytes, exponent + 2))
        }
        _ => (TokenKind::Float, exponent),
    }
}

/// The offset after the quote that closes the string whose contents start at `at`.
pub(crate) fn string_end(bytes: &[u8], mut at: usize) -> Result<usize, (Flaw, usize)> {
    // Weights are strings of many megabytes. With no branch in it, the test of a chunk compiles to vector instructions.
    let is_plain = |byte: u8| (byte != b'"') & (byte != b'\\') & !(b'\n'..=0x0c).contains(&byte);
    let is_all_plain = |chunk: &&[u8; 32]| chunk.iter().fold(true, |all, &it| all & is_plain(it));
    loop {
        at += 32 * bytes[at..].as_chunks().0.iter().take_while(is_all_plain).count();
        at = skip_while(bytes, at, is_plain);
        match &bytes[at..] {
            [b'"', ..] => return Ok(at + 1),
            [b'\\', b'"' | b'\\' | b'n' | b't', ..] => at += 2,
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                at += 3
            }
            [b'\\', ..] => return Err((Flaw::Escape, at)),
            _ => return Err((Flaw::OpenString, at - usize::from(bytes[at - 1] == b'\r'))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Flaw, string_end};

    #[test]
    fn a_string_ends_or_breaks_at_any_distance() {
        for length in 0..100 {
            let plain = "é".repeat(length / 2) + &"x".repeat(length % 2);
            let end = |odd: &str| string_end(format!("\"{plain}{odd}{plain}\"").as_bytes(), 1);
            assert!(matches!(end("\""), Ok(at) if at == length + 2));
            assert!(matches!(end("\\\""), Ok(at) if at == 2 * length + 4));
            assert!(matches!(end("\\q"), Err((Flaw::Escape, at)) if at == length + 1));
            for odd in ["\n", "\r\n", "\x0b", "\x0c"] {
                assert!(matches!(end(odd), Err((Flaw::OpenString, at)) if at == length + 1));
            }
        }
    }
}
