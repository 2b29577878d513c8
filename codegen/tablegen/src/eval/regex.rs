//! The patterns of `!match` and `!instances`, which are POSIX extended regular expressions.

use std::iter::{self, Peekable};
use std::str::Chars;

use regex_lite::{Regex, escape};

use crate::limits;

pub(super) struct Pattern {
    pub source: String,
    regex: Regex,
    states: usize,
}

impl Pattern {
    /// The most evaluation steps that matching a text of this length can take. Four visits to a state are one.
    pub fn steps(&self, len: usize) -> usize {
        ((len + 1).saturating_mul(self.states + 2) / 4).min(limits::STEPS + 1)
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex.is_match(text)
    }
}

/// A pattern in the syntax of `regex_lite`.
pub(super) struct Translation {
    text: String,
    /// About the size of its automaton, in which counted repetitions are written out.
    pub states: usize,
}

impl Translation {
    pub fn compile(self, source: &str) -> Option<Pattern> {
        let regex = Regex::new(&self.text).ok()?;
        Some(Pattern { source: source.to_owned(), regex, states: self.states })
    }
}

/// Gives `None` for an invalid pattern, and for one with a back-reference.
pub(super) fn translate(pattern: &str) -> Option<Translation> {
    // A group that captured would take memory in every state.
    const OPEN: &str = "(?:";

    let mut out = String::from("(?s)");
    let mut chars = pattern.chars().peekable();
    // POSIX has no empty alternatives, and nothing may be repeated at the start of one.
    let mut at_start = true;
    // The count of states so far, before each open group, and before what would be repeated.
    let (mut states, mut groups, mut repeated) = (0usize, Vec::new(), 0);
    while let Some(c) = chars.next() {
        let (mut start, len) = (states, out.len());
        match c {
            '|' | '*' | '+' | '?' if at_start => return None,
            ')' if at_start && !out.ends_with(OPEN) => return None,
            '\\' => push_literal(chars.next().filter(|c| !matches!(c, '1'..='9'))?, &mut out),
            '{' if !chars.peek().is_some_and(char::is_ascii_digit) => push_literal(c, &mut out),
            '{' => {
                let times = push_bounds(&mut chars, &mut out)?;
                let copies = (states - repeated + 1).saturating_mul(times);
                (start, states) = (repeated, repeated + copies.min(limits::STEPS));
            }
            '[' => {
                push_set(&mut chars, &mut out)?;
                states += (out.len() - len) / 16;
            }
            '(' => {
                groups.push(states);
                out.push_str(OPEN);
            }
            ')' | '*' | '+' | '?' => {
                start = if c == ')' { groups.pop()? } else { repeated };
                out.push(c);
            }
            _ => out.push(c),
        }
        (repeated, states) = (start, states + 1);
        at_start = matches!(c, '(' | '|');
    }
    (!at_start).then_some(Translation { text: out, states })
}

/// Copies what follows the `{` of a repetition, and gives its larger bound.
fn push_bounds(chars: &mut Peekable<Chars<'_>>, out: &mut String) -> Option<usize> {
    let bounds: String = iter::from_fn(|| chars.next_if(|&c| c != '}')).collect();
    out.extend(["{", &bounds, chars.next().and(Some("}"))?]);
    bounds.split(',').filter_map(|bound| bound.trim().parse().ok()).max()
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
            // `[=a=]` and `[.a.]` stand for their one character.
            '[' if let Some(mark) = chars.next_if(|c| matches!(c, '=' | '.')) => {
                push_literal(chars.next()?, out);
                chars.next_if_eq(&mark).and(chars.next_if_eq(&']'))?;
            }
            c => push_literal(c, out),
        }
    }
    out.push(']');
    Some(())
}
