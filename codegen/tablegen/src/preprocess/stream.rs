//! The preprocessed text, which other threads read while it is made.

use std::ops::Index;
use std::sync::{Arc, OnceLock};

use crate::limits::Totals;
use crate::{Diagnostic, Sources, Span};

/// The most pieces. The last takes all that is left.
pub(crate) const PIECES: usize = 32;

/// The text comes in pieces, so that evaluation can start before the last file has been read.
#[derive(Default)]
pub(crate) struct Stream {
    pub(super) pieces: [OnceLock<Piece>; PIECES],
    pub(super) sources: OnceLock<Sources>,
    pub totals: Totals,
}

impl Stream {
    /// The pieces that have been made so far.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().map_while(OnceLock::get)
    }

    /// The piece in which an offset lies.
    pub fn piece_at(&self, offset: u32) -> Option<&Piece> {
        self.pieces().take_while(|piece| piece.start <= offset as usize).last()
    }

    /// Waits for the last piece.
    pub fn sources(&self) -> &Sources {
        self.totals.input_bytes();
        self.sources.get_or_init(Sources::default)
    }

    pub fn into_sources(self) -> Sources {
        self.sources.into_inner().unwrap_or_default()
    }
}

/// Whole statements. A piece ends before a definition, which no statement's head or record's body
/// can hold. All offsets are those of the stream.
pub(crate) struct Piece {
    pub start: usize,
    pub end: usize,
    /// It goes on for one token after `end`, since an error may point there.
    pub text: Arc<String>,
    /// The error at which the text stops short. An error in the text before it comes first.
    pub error: Option<Diagnostic>,
    /// The errors that the text goes on after, in order.
    pub faults: Vec<Fault>,
}

impl Piece {
    pub fn get(&self, span: Span) -> Option<&str> {
        self.text.get(span.start as usize - self.start..span.end as usize - self.start)
    }
}

impl Index<Span> for Piece {
    type Output = str;

    #[inline(always)]
    fn index(&self, span: Span) -> &str {
        &self.text[span.start as usize - self.start..span.end as usize - self.start]
    }
}

/// An error, and the [`FAULT`] that stands in the text for the rest of its line.
pub(crate) struct Fault {
    pub offset: u32,
    pub error: Diagnostic,
    /// Whether the definitions of a whole file are lost with it.
    pub is_include: bool,
}

/// A token that no rule of the grammar takes.
pub(super) const FAULT: char = '@';
