//! The patterns of `!match` and `!instances`, which are POSIX extended regular expressions.

use std::iter::Peekable;
use std::str::Chars;

use regex_lite::{Regex, escape};

/// Gives `None` for an invalid pattern, and for one with a back-reference.
pub(super) fn compile(pattern: &str) -> Option<Regex> {
    let mut out = String::from("(?s)");
    let mut chars = pattern.chars().peekable();
    // POSIX has no empty alternatives, and nothing may be repeated at the start of one.
    let mut at_start = true;
    while let Some(c) = chars.next() {
        match c {
            '|' | '*' | '+' | '?' if at_start => return None,
            ')' if at_start && !out.ends_with('(') => return None,
            '\\' => push_literal(chars.next().filter(|c| !matches!(c, '1'..='9'))?, &mut out),
            '{' if !chars.peek().is_some_and(char::is_ascii_digit) => push_literal(c, &mut out),
            '[' => push_set(&mut chars, &mut out)?,
            _ => out.push(c),
        }
        at_start = matches!(c, '(' | '|');
    }
    if at_start { None } else { Regex::new(&out).ok() }
}

fn push_literal(c: char, out: &mut String) {
    out.push_str(&escape(c.encode_utf8(&mut [0; 4])));
}

/// Translates what follows a `[`. In there, a backslash is an ordinary character.
fn push_set(chars: &mut Peekable<Chars<'_>>, out: &mut String) -> Option<()> {
    out.push('[');
    out.extend(chars.next_if_eq(&'^'));
    let start = out.len();
    loop {
        match chars.next()? {
            ']' if out.len() > start => break,
            '-' if out.len() > start && chars.peek() != Some(&']') => out.push('-'),
            '[' if chars.peek() == Some(&':') => {
                out.push('[');
                out.extend(chars.take_while(|&c| c != ']'));
                out.push(']');
            }
            c => push_literal(c, out),
        }
    }
    out.push(']');
    Some(())
}
