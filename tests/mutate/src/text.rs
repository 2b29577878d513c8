//! Mutation of text in any language of words and brackets. It learns what may stand where from the samples.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use fastrand::Rng;

use crate::pick;

/// Numbers at the edges of what is stored anywhere.
const NUMBERS: &str = "0 0 1 1 -1 -1 2 3 7 31 32 63 64 65 127 128 -128 255 256 65536 2147483647 -2147483648 \
    4294967295 4294967296 4611686018427387904 9223372036854775807 -9223372036854775807 -9223372036854775808 \
    18446744073709551615 170141183460469231731687303715884105728";

/// Characters that lexers tend to trip over.
const CHARACTERS: &str = "\"\\\0\n\r\t é\u{feff}\u{1f600}`'#$%@^!?*/-.,:;=()[]{}<>";

/// Changes a token, a phrase or a line at a time.
pub struct Mutator<'a> {
    words: Vec<&'a str>,
    lines: Vec<&'a str>,
    /// The phrases of the samples by the one or two tokens before them.
    phrases: BTreeMap<[&'a str; 2], Vec<&'a str>>,
}

impl<'a> Mutator<'a> {
    /// `words` has further tokens of the language, with white space between them.
    pub fn new(samples: &'a [String], words: &'a str) -> Self {
        let mut phrases = BTreeMap::<_, BTreeSet<_>>::new();
        for sample in samples {
            let tokens = Tokens::of(sample);
            for at in 0..tokens.spans.len() {
                for context in tokens.contexts(at) {
                    phrases.entry(context).or_default().insert(&sample[tokens.phrase(at)]);
                }
            }
        }
        Self {
            words: words.split_whitespace().collect(),
            lines: samples.iter().flat_map(|sample| sample.split_inclusive('\n')).collect(),
            phrases: phrases.into_iter().map(|(key, all)| (key, Vec::from_iter(all))).collect(),
        }
    }

    /// `text` with a change or two.
    pub fn mutate(&self, rng: &mut Rng, text: &str) -> String {
        let changed = (0..20).find_map(|_| self.change(rng, text).filter(|new| new != text));
        let changed = changed.unwrap_or_else(|| format!("{text} {}", self.word(rng)));
        if rng.u8(..5) == 0 { self.mutate(rng, &changed) } else { changed }
    }

    fn word(&self, rng: &mut Rng) -> &'a str {
        self.words[rng.usize(..self.words.len())]
    }

    fn change(&self, rng: &mut Rng, text: &str) -> Option<String> {
        let tokens = Tokens::of(text);
        let at = rng.choice(0..tokens.spans.len())?;
        let (token, phrase) = (tokens.spans[at].clone(), tokens.phrase(at));
        let before = token.start..token.start;
        let line = text[..token.start].rfind('\n').map_or(0, |end| end + 1)
            ..text[token.end..].find('\n').map_or(text.len(), |end| token.end + end + 1);
        let (range, new) = match rng.u8(..20) {
            0..7 => {
                let context = tokens.contexts(at)[rng.usize(..2)];
                (phrase, (*rng.choice(self.phrases.get(&context)?)?).to_owned())
            }
            7..11 => {
                let is_number = |span: &&Range<usize>| text.as_bytes()[span.start].is_ascii_digit();
                let number = pick(rng, tokens.spans.iter().filter(is_number))?;
                (number.clone(), pick(rng, NUMBERS.split_whitespace())?.to_owned())
            }
            // Another name with the same sigil, which is likely to be defined.
            11..13 => {
                let first = text.as_bytes()[token.start];
                let alike = tokens.spans.iter().filter(|span| text.as_bytes()[span.start] == first);
                (token, text[pick(rng, alike)?.clone()].to_owned())
            }
            13 => (if rng.bool() { token } else { before }, format!("{} ", self.word(rng))),
            14 => (if rng.bool() { token } else { phrase }, String::new()),
            15 => (before, format!("{}{}", &text[phrase], rng.choice([" ", ", "])?)),
            // An item of a list, or all that is in brackets.
            16 => {
                let start = token.start + usize::from(&text[token] != ",");
                let end = tokens.spans[tokens.item_end(at + 1)?].start;
                (text.get(start..end).map(|_| start..end)?, String::new())
            }
            17 => (line, String::new()),
            18 => {
                let own = pick(rng, text.split_inclusive('\n')).filter(|_| rng.bool());
                (line.start..line.start, own.or(rng.choice(&self.lines).copied())?.to_owned())
            }
            _ if rng.u8(..4) == 0 => (token.end..text.len(), String::new()),
            _ => (before, pick(rng, CHARACTERS.chars())?.to_string()),
        };
        let old = &text[range.clone()];
        // What is changed everywhere has the better chance of staying consistent.
        if old.contains(char::is_alphanumeric) && !new.is_empty() && rng.u8(..3) == 0 {
            return Some(replace_everywhere(text, old, &new));
        }
        Some([&text[..range.start], &new, &text[range.end..]].concat())
    }
}

/// Replaces `old` wherever it is made of whole tokens.
pub fn replace_everywhere(text: &str, old: &str, new: &str) -> String {
    let spans = Tokens::of(text).spans;
    let (mut replaced, mut done) = (String::new(), 0);
    for (start, _) in text.match_indices(old) {
        let end = start + old.len();
        if spans.binary_search_by_key(&start, |span| span.start).is_ok()
            && spans.binary_search_by_key(&end, |span| span.end).is_ok()
        {
            replaced.extend([&text[done..start], new]);
            done = end;
        }
    }
    replaced + &text[done..]
}

/// Words, numbers and single characters. Quotes are no different, since strings hold formats and code.
struct Tokens<'a> {
    text: &'a str,
    spans: Vec<Range<usize>>,
}

impl<'a> Tokens<'a> {
    fn of(text: &'a str) -> Self {
        let (bytes, mut spans, mut start) = (text.as_bytes(), Vec::new(), 0);
        while start < bytes.len() {
            let run = |wanted: fn(&u8) -> bool| {
                start + 1 + bytes[start + 1..].iter().take_while(|byte| wanted(byte)).count()
            };
            let end = match bytes[start] {
                b'0'..=b'9' => run(u8::is_ascii_digit),
                // As in `4x?xf32`.
                b'x' if start > 0
                    && matches!(bytes[start - 1], b'0'..=b'9' | b'?' | b']' | b'*') =>
                {
                    start + 1
                }
                b'-' if bytes.get(start + 1) == Some(&b'>') => start + 2,
                b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'%' | b'^' | b'@' | b'#' | b'!' | b'$' => {
                    run(|&byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'.')
                }
                _ => text.ceil_char_boundary(start + 1),
            };
            if !bytes[start].is_ascii_whitespace() {
                spans.push(start..end);
            }
            start = end;
        }
        Self { text, spans }
    }

    fn get(&self, at: usize) -> &'a str {
        self.spans.get(at).map_or("", |span| &self.text[span.clone()])
    }

    fn contexts(&self, at: usize) -> [[&'a str; 2]; 2] {
        let before = |count| self.get(at.wrapping_sub(count));
        [["", before(1)], [before(2), before(1)]]
    }

    /// The first token from `at` on that is outside further brackets, and closes one or is in `stops`.
    fn find_outside(&self, at: usize, stops: &[&str]) -> Option<usize> {
        let mut depth = 0;
        (at..self.spans.len()).find(|&at| {
            match self.get(at) {
                "(" | "[" | "{" | "<" => depth += 1,
                ")" | "]" | "}" | ">" => depth -= 1,
                other => return depth == 0 && stops.contains(&other),
            }
            depth < 0
        })
    }

    fn item_end(&self, at: usize) -> Option<usize> {
        self.find_outside(at, &[","])
    }

    /// The token `at` with the brackets that it opens or that are attached to it, as in `vector<4xf32>`.
    fn phrase(&self, at: usize) -> Range<usize> {
        let opens = |at| matches!(self.get(at), "(" | "[" | "{" | "<");
        let is_attached = || opens(at + 1) && self.spans[at + 1].start == self.spans[at].end;
        let inside = if opens(at) { Some(at + 1) } else { is_attached().then_some(at + 2) };
        let last = inside.and_then(|inside| self.find_outside(inside, &[])).unwrap_or(at);
        self.spans[at].start..self.spans[last].end
    }
}
