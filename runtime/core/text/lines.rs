//! Turns byte offsets into lines and columns.

/// A known place in the text. The parser asks for places near each other, so moving from the last answer costs one
/// pass over the file in all, with no table of lines.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    offset: usize,
    /// Where the line's `\n` is, or else the end of the text.
    line_end: usize,
    /// In ASCII text a column is a difference of offsets.
    is_ascii: bool,
    pub line: u32,
    pub column: u32,
}

impl Cursor {
    pub fn start(source: &str, line: u32) -> Self {
        let line_end = line_end(source.as_bytes(), 0);
        Self { offset: 0, line_end, is_ascii: source.is_ascii(), line, column: 1 }
    }

    pub fn offset(self) -> usize {
        self.offset
    }

    /// Goes to the start of a line that is far ahead.
    pub fn skipped_to(self, source: &str, offset: usize) -> Self {
        let lines = memchr::memchr_iter(b'\n', &source.as_bytes()[self.offset..offset]).count();
        let line = self.line.saturating_add(saturate(lines));
        Self { offset, line_end: line_end(source.as_bytes(), offset), line, column: 1, ..self }
    }

    #[inline(always)]
    pub fn moved_to(mut self, source: &str, offset: usize) -> Self {
        let (bytes, offset) = (source.as_bytes(), source.floor_char_boundary(offset));
        if offset < self.offset {
            return self.moved_back(bytes, offset);
        }
        while offset > self.line_end {
            (self.offset, self.line, self.column) =
                (self.line_end + 1, self.line.saturating_add(1), 1);
            self.line_end = line_end(bytes, self.offset);
        }
        let column = self.column.saturating_add(self.characters(&bytes[self.offset..offset]));
        Self { offset, column, ..self }
    }

    #[cold]
    fn moved_back(self, bytes: &[u8], offset: usize) -> Self {
        let between = &bytes[offset..self.offset];
        let Some(rest_of_line) = memchr::memchr(b'\n', between) else {
            let column = self.column.saturating_sub(self.characters(between));
            return Self { offset, column, ..self };
        };
        let line_start = memchr::memrchr(b'\n', &bytes[..offset]).map_or(0, |newline| newline + 1);
        Self {
            offset,
            line_end: offset + rest_of_line,
            line: self.line.saturating_sub(saturate(memchr::memchr_iter(b'\n', between).count())),
            column: self.characters(&bytes[line_start..offset]).saturating_add(1),
            ..self
        }
    }

    #[inline]
    fn characters(&self, bytes: &[u8]) -> u32 {
        saturate(match self.is_ascii {
            true => bytes.len(),
            false => bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count(),
        })
    }
}

fn line_end(bytes: &[u8], from: usize) -> usize {
    memchr::memchr(b'\n', &bytes[from..]).map_or(bytes.len(), |length| from + length)
}

fn saturate(count: usize) -> u32 {
    u32::try_from(count).unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::Cursor;

    #[test]
    fn any_move_lands_where_counting_from_the_start_does() {
        for text in ["ab\n\ncde\n f", "é\n日本語 x\n\nü\n"] {
            let offsets = || (0..=text.len()).filter(|&offset| text.is_char_boundary(offset));
            for (from, to) in offsets().flat_map(|from| offsets().map(move |to| (from, to))) {
                let cursor = Cursor::start(text, 1).moved_to(text, from).moved_to(text, to);
                let lines: Vec<_> = text[..to].split('\n').collect();
                let column = lines[lines.len() - 1].chars().count() + 1;
                assert_eq!((cursor.line as usize, cursor.column as usize), (lines.len(), column));
            }
        }
    }
}
