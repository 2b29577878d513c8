//! Tokens to readable text, in one pass.
//!
//! Parsing the code only to format it would take twice as long as all the rest of a run. So [`flat`] spaces the tokens
//! by their neighbours alone and marks where a line may end, and this module picks among those places. A wrong guess
//! looks odd, and means the same.

mod flat;
#[cfg(test)]
mod tests;

use proc_macro2::TokenStream;

use self::flat::{Break, Flat, Mark};

const WIDTH: usize = 100;
const INDENT: &str = "    ";

/// Lays out some items. The text ends in a line break, unless it is empty.
pub fn print(items: TokenStream) -> String {
    let Flat { text, marks } = Flat::of(items);
    let mut lines = Lines { out: String::with_capacity(text.len() * 5 / 4), start: 0, depth: 0 };
    let (mut level, mut outer, mut copied) = (Level::default(), Vec::new(), 0);
    for (index, &Mark { at, kind }) in marks.iter().enumerate() {
        lines.out.push_str(&text[copied..at]);
        copied = at;
        let (ahead, room) = (&marks[index..], lines.room());
        if !matches!(kind, Break::Open | Break::OpenBlock | Break::Dot)
            && level.is_chain_broken.take() == Some(true)
        {
            lines.depth -= 1;
        }
        let breaks = match kind {
            Break::Open | Break::OpenBlock => {
                let is_broken = kind == Break::OpenBlock || !list_fits(ahead, room);
                outer.push(level);
                level = Level { is_broken, is_chain_broken: None };
                lines.depth += usize::from(is_broken);
                is_broken
            }
            Break::Close { takes_comma } => {
                let is_broken = level.is_broken;
                level = outer.pop().unwrap_or_default();
                if is_broken && takes_comma {
                    lines.out.push(',');
                }
                lines.depth -= usize::from(is_broken);
                is_broken
            }
            Break::Comma => level.is_broken,
            Break::Dot => *level.is_chain_broken.get_or_insert_with(|| {
                let is_broken = !chain_fits(ahead, room);
                lines.depth += usize::from(is_broken);
                is_broken
            }),
            Break::Line => true,
            Break::EmptyLine => {
                lines.out.push('\n');
                true
            }
        };
        if breaks {
            lines.end();
            copied += usize::from(text[at..].starts_with(' '));
        }
    }
    lines.out
}

/// What is decided about the inside of one pair of brackets.
#[derive(Clone, Copy, Default)]
struct Level {
    /// Each element has a line.
    is_broken: bool,
    /// Each call of the present element has a line. The first call decides.
    is_chain_broken: Option<bool>,
}

struct Lines {
    out: String,
    /// Of the last line.
    start: usize,
    depth: usize,
}

impl Lines {
    fn room(&self) -> usize {
        WIDTH.saturating_sub(self.out.len() - self.start)
    }

    fn end(&mut self) {
        self.out.push('\n');
        self.start = self.out.len();
        for _ in 0..self.depth {
            self.out.push_str(INDENT);
        }
    }
}

/// The list that opens at the first mark, with what follows it up to the next place to break.
fn list_fits(marks: &[Mark], room: usize) -> bool {
    fits(marks, room, |depth, kind| depth <= 0 && !matches!(kind, Break::Close { .. }))
}

/// The rest of the element that the first mark lies in.
fn chain_fits(marks: &[Mark], room: usize) -> bool {
    fits(marks, room, |depth, kind| {
        depth == 0 && matches!(kind, Break::Comma | Break::Close { .. })
    })
}

/// Whether there is room for the text from the first mark to the one that `ends` it, or to a certain line break.
fn fits(marks: &[Mark], room: usize, ends: fn(isize, Break) -> bool) -> bool {
    let mut depth = isize::from(marks[0].kind == Break::Open);
    for &Mark { at, kind } in &marks[1..] {
        if at - marks[0].at > room {
            return false;
        }
        match kind {
            Break::OpenBlock | Break::Line | Break::EmptyLine => break,
            _ if ends(depth, kind) => break,
            Break::Open => depth += 1,
            Break::Close { .. } => depth -= 1,
            Break::Comma | Break::Dot => {}
        }
    }
    true
}
