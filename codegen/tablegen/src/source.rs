//! The files that were read, and places in them.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

const BYTE_ORDER_MARK: char = '\u{feff}';
/// The most bytes whose characters are counted afresh to find a column.
const BLOCK: usize = 1024;

/// A range of source text. [`Sources::locate`] gives its file, line and column.
///
/// Spans are ordered as their text was read, so an included file sorts where it is included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    // Offsets into the preprocessed stream.
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    #[doc(hidden)]
    pub fn contains(self, inner: Self) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }

    /// Some bytes of a span that lies within one token.
    #[doc(hidden)]
    pub fn part(self, bytes: Range<usize>) -> Self {
        Self::new(self.start as usize + bytes.start, self.start as usize + bytes.end)
    }
}

/// One file's name and text.
#[derive(Debug)]
pub struct SourceFile {
    path: PathBuf,
    text: Arc<Cow<'static, str>>,
    embedded: bool,
    line_starts: OnceLock<Vec<usize>>,
    /// The number of characters before each [`BLOCK`].
    block_starts: OnceLock<Vec<usize>>,
}

impl SourceFile {
    pub(crate) fn new(path: PathBuf, text: impl Into<Cow<'static, str>>, embedded: bool) -> Self {
        let mut text = text.into();
        if text.starts_with(BYTE_ORDER_MARK) || memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = text
                .trim_start_matches(BYTE_ORDER_MARK)
                .replace("\r\n", "\n")
                .replace('\r', "\n")
                .into();
        }
        let (line_starts, block_starts) = Default::default();
        Self { path, text: Arc::new(text), embedded, line_starts, block_starts }
    }

    /// The text, for reading it while more files are added.
    pub(crate) fn shared_text(&self) -> Arc<Cow<'static, str>> {
        Arc::clone(&self.text)
    }

    /// The path that the file was opened by. For an embedded file, this is its include path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The text, without a byte-order mark and with `\n` for every CRLF.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the file came from [`Loader::embedded`](crate::Loader::embedded).
    pub fn is_embedded(&self) -> bool {
        self.embedded
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|at| at + 1);
            std::iter::once(0).chain(breaks).collect()
        })
    }

    /// The number of characters in a range, in a time that does not grow with its length.
    fn count_chars(&self, range: Range<usize>) -> usize {
        let boundary = |at| self.text.floor_char_boundary(at);
        let count = |start, end| self.text[boundary(start)..boundary(end)].chars().count();
        if range.len() <= BLOCK {
            return count(range.start, range.end);
        }
        let block_starts = self.block_starts.get_or_init(|| {
            let mut starts = vec![0];
            for block in 0..self.text.len() / BLOCK {
                starts.push(starts[block] + count(block * BLOCK, (block + 1) * BLOCK));
            }
            starts
        });
        let before = |at: usize| block_starts[at / BLOCK] + count(at - at % BLOCK, at);
        before(range.end) - before(range.start)
    }
}

/// A [`Span`], resolved to its file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Position<'a> {
    /// The file in which the span starts.
    pub file: &'a SourceFile,
    /// The span's bytes in [`SourceFile::text`].
    pub range: Range<usize>,
    /// The line on which it starts, from 1.
    pub line: usize,
    /// The column at which it starts, in characters from 1.
    pub column: usize,
    /// The text of that line, without its line break.
    pub line_text: &'a str,
}

/// A run of the preprocessed stream that was copied from one place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub stream_offset: u32,
    pub file: u32,
    pub file_offset: u32,
}

/// An `include` whose file was found. Files are given by their positions in [`Sources::files`].
#[derive(Clone, Debug)]
pub struct Include {
    /// The file that it is written in.
    pub file: usize,
    /// The bytes of the path, between its quotes.
    pub path: Range<usize>,
    /// The file that it stands for.
    pub target: usize,
}

/// Every file that a load read.
#[derive(Debug, Default)]
pub struct Sources {
    pub(crate) files: Vec<SourceFile>,
    pub(crate) segments: Vec<Segment>,
    pub(crate) disk_paths: Vec<PathBuf>,
    pub(crate) absent_paths: Vec<PathBuf>,
    pub(crate) includes: Vec<Include>,
}

impl Sources {
    /// The files in the order in which they were first read, starting with the root.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The paths that were read from disk, each once: what a build has to watch.
    pub fn disk_paths(&self) -> &[PathBuf] {
        &self.disk_paths
    }

    /// The paths at which an include was looked for in vain, each once. A new file there would
    /// change what is read.
    pub fn absent_paths(&self) -> &[PathBuf] {
        &self.absent_paths
    }

    /// The file that a span starts in. This is cheaper than [`locate`](Self::locate).
    pub fn file(&self, span: Span) -> &SourceFile {
        &self.files[self.unmap(span.start).0]
    }

    /// Finds a span that came from the same load.
    pub fn locate(&self, span: Span) -> Position<'_> {
        let (index, start) = self.unmap(span.start);
        let file = &self.files[index];
        let start = file.text.floor_char_boundary(start);
        let end = match self.unmap(span.end.saturating_sub(1)) {
            (last_file, last) if last_file == index && span.end > span.start => last + 1,
            _ => start,
        };
        let line = file.line_starts().partition_point(|&at| at <= start);
        let line_start = file.line_starts()[line - 1];
        let line_end = file.line_starts().get(line).map_or(file.text.len(), |next| next - 1);
        Position {
            file,
            range: start..file.text.ceil_char_boundary(end.max(start)),
            line,
            column: file.count_chars(line_start..start) + 1,
            line_text: &file.text[line_start..line_end],
        }
    }

    #[doc(hidden)]
    pub fn includes(&self) -> &[Include] {
        &self.includes
    }

    /// The position in [`files`](Self::files) of the file that a span starts in.
    #[doc(hidden)]
    pub fn file_index(&self, span: Span) -> usize {
        self.unmap(span.start).0
    }

    /// The last byte up to an offset of a file that is part of a token and no space.
    #[doc(hidden)]
    pub fn byte_at(&self, file: usize, offset: usize) -> Option<Span> {
        let text = self.files.get(file)?.text.as_bytes();
        let spaces = text.get(..=offset).unwrap_or(text).iter().rev().take_while(|&&it| it == b' ');
        let offset = offset.min(text.len().checked_sub(1)?).checked_sub(spaces.count())?;
        let runs = self.segments.windows(2).filter(|run| {
            run[0].file as usize == file
                && run[0].file_offset as usize <= offset
                && run[0].stream_offset < run[1].stream_offset
        });
        let run = runs.rev().max_by_key(|run| run[0].file_offset)?;
        let at = run[0].stream_offset as usize + offset - run[0].file_offset as usize;
        let at = at.min(run[1].stream_offset as usize - 1);
        Some(Span::new(at, at + 1))
    }

    /// The file index and file offset of a stream offset.
    fn unmap(&self, offset: u32) -> (usize, usize) {
        let after = self.segments.partition_point(|segment| segment.stream_offset <= offset);
        let segment = self.segments[after - 1];
        (segment.file as usize, (segment.file_offset + (offset - segment.stream_offset)) as usize)
    }
}
