//! Files to one stream of text: includes, conditionals and comments.
//!
//! TableGen allows an `include` or an `#ifdef` between any two tokens, so they are dealt with
//! before the grammar sees the text. The stream has no comments, and no white space but what keeps
//! two tokens apart, which spares the parser from looking for any between all the others.
//! [`Segment`]s lead from its offsets back to the files.

mod files;
mod scanner;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::source::{Include, Segment};
use crate::{Diagnostic, Loader, Sources, Span, limits};

pub(crate) enum Root<'a> {
    File(&'a Path),
    Text(&'a Path, Vec<u8>),
}

/// The preprocessed text.
pub(crate) struct Stream {
    pub text: Arc<String>,
    /// The error at which the text stops short. An error in the text before it comes first.
    pub error: Option<Diagnostic>,
    /// The errors that the text goes on after, in order.
    pub faults: Vec<Fault>,
}

/// An error, and the [`FAULT`] that stands in the text for the rest of its line.
pub(crate) struct Fault {
    pub offset: u32,
    pub error: Diagnostic,
    /// Whether the definitions of a whole file are lost with it.
    pub is_include: bool,
}

/// A token that no rule of the grammar takes.
const FAULT: char = '@';

type Result<T = ()> = std::result::Result<T, Diagnostic>;

#[derive(Clone, Copy)]
struct Place {
    file: usize,
    offset: usize,
}

struct Preprocessor<'a> {
    loader: &'a Loader,
    sources: Sources,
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

pub(crate) fn run(loader: &Loader, root: Root<'_>, recover: bool) -> (Sources, Stream) {
    let mut preprocessor = Preprocessor {
        loader,
        sources: Sources { segments: Vec::with_capacity(1 << 16), ..Sources::default() },
        text: String::with_capacity(1 << 20),
        macros: loader.macros.iter().cloned().collect(),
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
    let error = preprocessor.root(root).err();
    let Preprocessor { sources, text, faults, .. } = preprocessor;
    (sources, Stream { text: Arc::new(text), error, faults })
}

impl Preprocessor<'_> {
    fn root(&mut self, root: Root<'_>) -> Result {
        if let Some(name) = self.loader.macros.iter().find(|name| !is_macro_name(name)) {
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
        self.map_to(file, offset);
        self.text.push_str(tokens);
    }

    /// Says that what the stream gets next comes from this place.
    fn map_to(&mut self, file: usize, offset: usize) {
        self.sources.segments.push(Segment {
            stream_offset: self.text.len() as u32,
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
        if !self.recover || self.faults.len() == limits::SYNTAX_ERRORS {
            return Err(error);
        }
        let is_include = std::mem::take(&mut self.include_failed);
        self.faults.push(Fault { offset: self.text.len() as u32, error, is_include });
        self.map_to(at.file, at.offset);
        self.text.push(FAULT);
        Ok(())
    }

    /// A span for an error at a place that the stream leaves out. A space at its end stands for it.
    fn span_at(&mut self, Place { file, offset }: Place) -> Span {
        self.map_to(file, offset);
        self.text.push(' ');
        Span::new(self.text.len() - 1, self.text.len())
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
