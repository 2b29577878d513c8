//! Files to one stream of text: includes, conditionals and comments.
//!
//! TableGen allows an `include` or an `#ifdef` between any two tokens, so they are dealt with
//! before the grammar sees the text. The stream has no comments, and no white space but the spaces
//! within a line and those that keep two tokens apart. [`Segment`]s lead from its offsets back to
//! the files.

mod files;
mod scanner;
mod stream;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{io, mem};

use rustc_hash::{FxHashMap, FxHashSet};

use self::stream::{FAULT, Fault};
pub(crate) use self::stream::{PIECES, Piece, Stream};
use crate::source::{Include, Segment};
use crate::{Diagnostic, Sources, Span, limits};

type Provider = dyn Fn(&str) -> Option<&'static str> + Send + Sync;
type Hint = dyn Fn(&str) -> Option<String> + Send + Sync;
type Overlay = dyn Fn(&Path) -> Option<io::Result<Vec<u8>>> + Send + Sync;

/// Where files are found, and which macros are defined at the start.
#[derive(Default)]
pub(crate) struct Search {
    pub working_dir: PathBuf,
    pub include_dirs: Vec<PathBuf>,
    pub macros: Vec<String>,
    pub embedded: Option<Box<Provider>>,
    pub include_hint: Option<Box<Hint>>,
    pub overlay: Option<Box<Overlay>>,
}

pub(crate) enum Root<'a> {
    File(&'a Path),
    Text(&'a Path, Vec<u8>),
}

/// The length at which a piece is cut. The parser hands each over in one message, so a longer one
/// is left to become the last.
const PIECE_BYTES: Range<usize> = 16 << 10..256 << 10;

type Result<T = ()> = std::result::Result<T, Diagnostic>;

#[derive(Clone, Copy)]
struct Place {
    file: usize,
    offset: usize,
}

/// Takes each piece but the last, as soon as it is made.
pub(crate) type Early<'a, 's> = &'a mut dyn FnMut(&'s Piece);

struct Preprocessor<'a, 's> {
    search: &'a Search,
    stream: &'s Stream,
    /// Without it, the text is one piece.
    early: Option<Early<'a, 's>>,
    sources: Sources,
    /// The piece that is being made: its position, its offset and its text.
    piece: usize,
    start: usize,
    text: String,
    macros: FxHashSet<String>,
    /// The index of the file that each path on disk gave, if any.
    on_disk: FxHashMap<PathBuf, Option<usize>>,
    /// For a file that is all one `#ifndef`, the macro that makes it empty.
    guards: FxHashMap<usize, String>,
    /// The files that are being scanned, each with the number of macros when it was entered.
    open: Vec<(usize, usize)>,
    includes: usize,
    scanned_bytes: usize,
    open_brackets: usize,
    /// Whether to go on after an error.
    recover: bool,
    faults: Vec<Fault>,
    /// Whether the latest error is that of an `include`.
    include_failed: bool,
}

/// Fills the stream, and gives its last piece.
pub(crate) fn run<'a, 's>(
    search: &'a Search,
    root: Root<'_>,
    recover: bool,
    stream: &'s Stream,
    early: Option<Early<'a, 's>>,
) -> &'s Piece {
    let mut preprocessor = Preprocessor {
        search,
        stream,
        early,
        sources: Sources { segments: Vec::with_capacity(1 << 16), ..Sources::default() },
        piece: 0,
        start: 0,
        text: String::with_capacity(1 << 20),
        macros: search.macros.iter().cloned().collect(),
        on_disk: FxHashMap::default(),
        guards: FxHashMap::default(),
        open: Vec::new(),
        includes: 0,
        scanned_bytes: 0,
        open_brackets: 0,
        recover,
        faults: Vec::new(),
        include_failed: false,
    };
    stream.totals.measure(move || {
        let error = preprocessor.root(root).err();
        let end = preprocessor.offset();
        let Preprocessor { sources, piece, start, text, faults, .. } = preprocessor;
        stream.pieces[piece].get_or_init(|| Piece { start, end, text: text.into(), error, faults });
        stream.sources.get_or_init(|| sources);
        end
    });
    stream.pieces().last().expect("the last piece has been made")
}

impl Preprocessor<'_, '_> {
    fn root(&mut self, root: Root<'_>) -> Result {
        if let Some(name) = self.search.macros.iter().find(|name| !is_macro_name(name)) {
            let message = format!("invalid macro name `{name}` specified on command line");
            return Err(Diagnostic::error(None, message));
        }
        let file = match root {
            Root::File(path) => self.open_root(path)?,
            Root::Text(name, bytes) => self.add_file(name.to_owned(), bytes)?,
        };
        self.scan(file)?;
        // The end of the stream stands for the end of the root.
        self.map_to(file, self.sources.files[file].text().len());
        Ok(())
    }

    /// Scans the file that `include "name"` stands for. The quoted name runs from `at` to `end`.
    fn include(&mut self, name: &str, at: Place, end: usize) -> Result {
        let file = self.open_include(name, at).inspect_err(|_| self.include_failed = true)?;
        let path = at.offset + 1..end - 1;
        self.sources.includes.push(Include { file: at.file, path, target: file });
        if self.guards.get(&file).is_some_and(|guard| self.macros.contains(guard)) {
            return Ok(());
        }
        // With no new macro since it was entered, the file would come to this point again.
        if self.open.contains(&(file, self.macros.len())) {
            let cycle = self.open.iter().map(|&(file, _)| file).skip_while(|&open| open != file);
            let name = |file: usize| self.sources.files[file].path().display().to_string();
            let cycle: Vec<_> = cycle.chain([file]).map(name).collect();
            let message = format!("circular include: {}", cycle.join(" -> "));
            let hint = "wrap a file in `#ifndef NAME`, `#define NAME` and `#endif` to read it once";
            return Err(self.error(at, message).with_note(None, hint));
        }
        self.includes += 1;
        let limit = if self.open.len() > limits::INCLUDE_DEPTH {
            limits::exceeded("the depth of includes", limits::INCLUDE_DEPTH)
        } else if self.includes > limits::INCLUDES {
            limits::exceeded("the number of includes", limits::INCLUDES)
        } else if self.scanned_bytes > limits::SOURCE_BYTES {
            limits::exceeded("the input's size", limits::SOURCE_BYTES)
        } else {
            return self.scan(file);
        };
        Err(self.over_limit(at, limit))
    }

    fn scan(&mut self, file: usize) -> Result {
        let text = self.sources.files[file].shared_text();
        self.scanned_bytes += text.len();
        self.open.push((file, self.macros.len()));
        scanner::scan(self, file, &text)?;
        self.open.pop();
        Ok(())
    }

    fn append(&mut self, file: usize, offset: usize, tokens: &str) {
        if let [.., last] = *self.text.as_bytes()
            && would_merge(last, tokens.as_bytes()[0])
        {
            self.text.push(' ');
        }
        // The first pieces are shorter, since the evaluator has nothing else to do.
        if self.text.len() >= PIECE_BYTES.start || self.text.len() >= 2 * self.start + 256 {
            self.cut_before(tokens);
        }
        self.map_to(file, offset);
        self.text.push_str(tokens);
    }

    /// Ends the piece, if these tokens start a definition.
    #[inline]
    fn cut_before(&mut self, tokens: &str) {
        let end = self.offset();
        if let Some(early) = &mut self.early
            && self.piece + 1 < PIECES
            && self.text.len() < PIECE_BYTES.end
            && let Some(next) = ["def ", "class "].into_iter().find(|it| tokens.starts_with(it))
        {
            let (start, faults) = (mem::replace(&mut self.start, end), mem::take(&mut self.faults));
            let text = Arc::new([&self.text, next].concat());
            let piece = Piece { start, end, text, error: None, faults };
            early(self.stream.pieces[self.piece].get_or_init(|| piece));
            self.piece += 1;
            self.text.clear();
        }
    }

    /// Where the stream has come to.
    #[inline(always)]
    fn offset(&self) -> usize {
        self.start + self.text.len()
    }

    /// Says that what the stream gets next comes from this place.
    fn map_to(&mut self, file: usize, offset: usize) {
        self.sources.segments.push(Segment {
            stream_offset: self.offset() as u32,
            file: file as u32,
            file_offset: offset as u32,
        });
    }

    fn error(&mut self, at: Place, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span_at(at), message)
    }

    /// An error that nothing goes on after.
    fn over_limit(&mut self, at: Place, message: String) -> Diagnostic {
        self.recover = false;
        self.error(at, message)
    }

    /// Leaves a mark in the text for an error at `at`, or else hands the error on.
    fn go_on_after(&mut self, error: Diagnostic, at: Place) -> Result {
        let earlier: usize = self.stream.pieces().map(|piece| piece.faults.len()).sum();
        if !self.recover || earlier + self.faults.len() == limits::SYNTAX_ERRORS {
            return Err(error);
        }
        let is_include = mem::take(&mut self.include_failed);
        self.faults.push(Fault { offset: self.offset() as u32, error, is_include });
        self.map_to(at.file, at.offset);
        self.text.push(FAULT);
        Ok(())
    }

    /// A span for an error at a place that the stream leaves out. A space at its end stands for it.
    fn span_at(&mut self, Place { file, offset }: Place) -> Span {
        self.map_to(file, offset);
        self.text.push(' ');
        Span::new(self.offset() - 1, self.offset())
    }
}

/// Whether two bytes that blanks keep apart would otherwise be read as parts of one token.
#[inline]
fn would_merge(before: u8, after: u8) -> bool {
    match before {
        b'[' => after == b'{',
        b'.' => after == b'.',
        b'+' | b'-' => after.is_ascii_digit(),
        _ => is_word(after) && (is_word(before) || matches!(before, b'$' | b'!')),
    }
}

fn is_macro_name(name: &str) -> bool {
    name.bytes().next().is_some_and(|first| !first.is_ascii_digit()) && name.bytes().all(is_word)
}

#[inline(always)]
pub(crate) fn is_word(byte: u8) -> bool {
    static IS_WORD: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0_u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    IS_WORD[byte as usize]
}
