//! One analysis of one root, with its spans in the protocol's terms.

use std::cell::OnceCell;
use std::ops::{self, Deref};
use std::path::{Path, PathBuf};

use gen_lsp_types::{Position, Range};
use opgen_codegen::__cli::Analysis;
use opgen_tablegen::{Sources, Span};

use super::lines::Lines;

pub struct View {
    analysis: Analysis,
    /// The identity of each file. That of an embedded one is where its copy goes.
    pub paths: Vec<PathBuf>,
    /// Whether the client counts a byte-order mark before each file's text.
    marked: Vec<bool>,
    lines: Vec<OnceCell<Lines>>,
}

impl View {
    pub fn new(analysis: Analysis, paths: Vec<PathBuf>, marked: Vec<bool>) -> Self {
        Self { analysis, lines: paths.iter().map(|_| OnceCell::new()).collect(), paths, marked }
    }

    pub fn sources(&self) -> &Sources {
        &self.analysis.loaded.sources
    }

    /// The position of a file among the sources.
    pub fn file(&self, path: &Path) -> Option<usize> {
        self.paths.iter().position(|own| own == path)
    }

    pub fn text(&self, file: usize) -> &str {
        self.sources().files()[file].text()
    }

    pub fn offset(&self, file: usize, mut position: Position) -> usize {
        position.character = position.character.saturating_sub(self.margin(file, position));
        self.lines(file).offset(self.text(file), position)
    }

    pub fn range(&self, file: usize, bytes: ops::Range<usize>) -> Range {
        let position = |offset| {
            let at = self.lines(file).position(self.text(file), offset);
            Position { character: at.character + self.margin(file, at), ..at }
        };
        Range { start: position(bytes.start), end: position(bytes.end) }
    }

    /// The file that a span is in, and its range there.
    pub fn place(&self, span: Span) -> (usize, Range) {
        let file = self.sources().file_index(span);
        (file, self.range(file, self.sources().locate(span).range))
    }

    fn margin(&self, file: usize, position: Position) -> u32 {
        u32::from(position.line == 0 && self.marked[file])
    }

    fn lines(&self, file: usize) -> &Lines {
        self.lines[file].get_or_init(|| Lines::new(self.text(file)))
    }
}

impl Deref for View {
    type Target = Analysis;

    fn deref(&self) -> &Analysis {
        &self.analysis
    }
}
