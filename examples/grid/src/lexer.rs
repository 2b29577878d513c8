//! Cuts source text into tokens.

use opgen_runtime::text::Source;
use opgen_runtime::{Context, Identifier, Location, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Name,
    Number,
    /// A keyword or a mark.
    Fixed,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'s> {
    pub kind: Kind,
    pub text: &'s str,
    pub location: Location,
}

const KEYWORDS: [&str; 5] = ["fn", "let", "print", "range", "sum"];

/// The tokens of `source`. The last is [`Kind::End`], just after the one before it.
pub fn tokens<'s>(cx: &Context, source: Source<'s>) -> Result<Vec<Token<'s>>> {
    let file = Identifier::new(cx, source.name);
    let place = |line, column| Location::file_line_col(cx, file, line, column);
    let (mut tokens, mut end) = (Vec::new(), place(source.first_line, 1));
    let lines = source.text.lines().flat_map(|line| line.split('\r'));
    for (mut rest, line) in lines.zip(source.first_line..) {
        let mut column = 1;
        while let Some(first) = rest.chars().next().filter(|_| !rest.starts_with("//")) {
            let (text, location) = (first_token(rest, first), place(line, column));
            rest = &rest[text.len()..];
            column += text.chars().count() as u32;
            let kind = match first {
                _ if first.is_whitespace() => continue,
                _ if KEYWORDS.contains(&text) || "+-*/@'=,;()[]".contains(first) => Kind::Fixed,
                _ if first.is_alphabetic() || first == '_' => Kind::Name,
                '0'..='9' | '.' => Kind::Number,
                _ => return Err(location.error(cx, format!("{first:?} has no meaning here"))),
            };
            tokens.push(Token { kind, text, location });
            end = place(line, column);
        }
    }
    tokens.push(Token { kind: Kind::End, text: "", location: end });
    Ok(tokens)
}

/// The word or the number that `text` starts with, or else its `first` character.
fn first_token(text: &str, first: char) -> &str {
    let is_number = first.is_ascii_digit() || first == '.';
    let belongs = |&(at, c): &(usize, char)| match c {
        '.' => is_number,
        '+' | '-' => is_number && text[..at].ends_with(['e', 'E']),
        _ => c.is_alphanumeric() || c == '_',
    };
    let end = text.char_indices().find(|it| !belongs(it)).map_or(text.len(), |(at, _)| at);
    &text[..end.max(first.len_utf8())]
}
