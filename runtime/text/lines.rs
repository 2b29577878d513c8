//! Turns byte offsets into lines and columns.

/// A known place in the text. The parser asks for places near each other, so moving from the last answer costs one
/// pass over the file in all, with no table of lines.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    offset: usize,
    pub line: u32,
    pub column: u32,
}

impl Cursor {
    pub fn start(line: u32) -> Self {
        Self { offset: 0, line, column: 1 }
    }

    pub fn moved_to(self, source: &str, offset: usize) -> Self {
        let bytes = source.as_bytes();
        let offset = source.floor_char_boundary(offset);
        let between = &bytes[offset.min(self.offset)..offset.max(self.offset)];
        let lines = saturate(memchr::memchr_iter(b'\n', between).count());
        let line =
            if offset >= self.offset { self.line.saturating_add(lines) } else { self.line - lines };
        let column = if lines > 0 {
            let line_start = bytes[..offset]
                .iter()
                .rposition(|&byte| byte == b'\n')
                .map_or(0, |newline| newline + 1);
            characters(&bytes[line_start..offset]).saturating_add(1)
        } else if offset >= self.offset {
            self.column.saturating_add(characters(between))
        } else {
            self.column - characters(between)
        };
        Self { offset, line, column }
    }
}

fn characters(bytes: &[u8]) -> u32 {
    saturate(if bytes.is_ascii() {
        bytes.len()
    } else {
        bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
    })
}

fn saturate(count: usize) -> u32 {
    u32::try_from(count).unwrap_or(u32::MAX)
}
