//! Shows diagnostics as LLVM's tools do: a line that tests can match, then the source line and a caret.

use std::fmt::Write;

use crate::text::Source;
use crate::{Diagnostic, Position};

/// How many characters of a long line are shown on each side of the caret.
const CONTEXT: usize = 160;

/// Finding a column takes time for each character before it, so those far out in a line get no excerpt.
const LAST_COLUMN: u32 = 4096;

pub(super) struct Renderer<'s> {
    source: Source<'s>,
    /// Filled when the first diagnostic needs them.
    lines: Vec<&'s str>,
    out: String,
}

impl<'s> Renderer<'s> {
    pub fn new(source: Source<'s>) -> Self {
        Self { source, lines: Vec::new(), out: String::new() }
    }

    pub fn render(&mut self, diagnostic: &Diagnostic) {
        let mut shown = None;
        for part in diagnostic.parts() {
            _ = writeln!(self.out, "{}", part.headline());
            if let Some(position) = part.position().filter(|&position| shown != Some(position)) {
                self.excerpt(position);
            }
            shown = part.position();
        }
    }

    fn excerpt(&mut self, position: &Position) {
        if position.column > LAST_COLUMN {
            return;
        }
        if self.lines.is_empty() {
            self.lines = self.source.text.lines().collect();
        }
        let index = position
            .line
            .checked_sub(self.source.first_line)
            .filter(|_| position.file == self.source.name);
        let Some(line) = index.and_then(|index| self.lines.get(index as usize)) else { return };
        let column = position.column.saturating_sub(1) as usize;
        let skipped = column.saturating_sub(CONTEXT);
        let shown: String = line.chars().skip(skipped).take(2 * CONTEXT).collect();
        let padding: String =
            shown.chars().take(column - skipped).map(|c| if c == '\t' { c } else { ' ' }).collect();
        _ = writeln!(self.out, "{shown}\n{padding}^");
    }

    pub fn finish(self) -> String {
        self.out
    }
}
