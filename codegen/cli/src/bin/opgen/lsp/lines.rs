//! Between byte offsets and the protocol's positions, which count UTF-16 units.

use gen_lsp_types::Position;

/// Where each line of a text starts.
#[derive(Debug)]
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
        let ends = ends.filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        Self([0].into_iter().chain(ends.map(|at| at + 1)).collect())
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let line = self.0.partition_point(|&start| start <= offset) - 1;
        let character = text[self.0[line]..offset].encode_utf16().count();
        Position { line: line as u32, character: character as u32 }
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, text: &str, position: Position) -> usize {
        let Some(&start) = self.0.get(position.line as usize) else { return text.len() };
        let mut units = 0;
        let passed = text[start..].chars().take_while(|&c| {
            units += c.len_utf16();
            units <= position.character as usize && c != '\n' && c != '\r'
        });
        start + passed.map(char::len_utf8).sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_utf16_units_after_any_line_end() {
        let text = "a\r\né😀b\rc\n";
        let lines = Lines::new(text);
        for (offset, line, character) in [(1, 0, 1), (5, 1, 1), (9, 1, 3), (11, 2, 0), (13, 3, 0)] {
            assert_eq!(lines.position(text, offset), Position { line, character });
            assert_eq!(lines.offset(text, Position { line, character }), offset);
        }
        let beyond = [(0, 9), (1, 2), (9, 0)].map(|(line, character)| Position { line, character });
        assert_eq!(beyond.map(|position| lines.offset(text, position)), [1, 5, 13]);
    }
}
