//! Reading a long list of operations on several threads.
//!
//! The text is cut where, by its braces, an operation seems to start. Each piece is read ahead into IR of its own.
//! That is taken only if the piece before ended just there, and if it needed nothing from around it and had no error.
//! Any other piece is read again in its turn. So a wrong guess costs time, and changes neither the IR nor the first error.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::operations::Located;
use super::{Access, Parser, outline};
use crate::ir::{Ir, MAX_FEEDERS};
use crate::lexer::TokenKind;
use crate::text::lines::Cursor;
use crate::threads::{Job, in_order};
use crate::{Block, Diagnostic, Operation, Result};

/// The length of a piece, whose IR then fits in the processor's cache.
const PIECE: usize = 32 << 10;

/// About the text of a short operation.
const BYTES_PER_OPERATION: usize = 40;

/// A list must be this long for threads to pay.
const WORTHWHILE: usize = 4 * PIECE;

/// When the parser looks for a list to share out.
pub(super) struct Lookout {
    /// Not before this offset.
    from: usize,
    /// A look may go through the rest of the file, so only so many long ones are taken.
    left: u8,
    /// Whether this parser is itself reading ahead.
    is_ahead: bool,
}

impl Lookout {
    pub fn over(text: &str) -> Self {
        Self {
            from: if text.len() < WORTHWHILE { usize::MAX } else { 0 },
            left: 8,
            is_ahead: false,
        }
    }
}

/// Where a piece starts, and the offset at which the next does.
struct Piece {
    start: Cursor,
    end: usize,
}

/// What has been read of a piece.
struct Ahead {
    ir: Ir,
    body: Block,
    /// Where the last token ended, and a place near that.
    end: (usize, Cursor),
    expansion: usize,
    deferred_locations: Vec<(Located, usize)>,
    located_last_ops: FxHashSet<Operation>,
    reports: Vec<Diagnostic>,
}

impl<'a> Parser<'a> {
    /// Fails if this text is being read ahead of what comes before it. It is then read again, in its turn.
    ///
    /// Parts of a large file are read side by side. A hook calls this before it changes what the whole context sees,
    /// such as an [extension](crate::Context::extension), if the order of such changes matters.
    pub fn in_turn(&self) -> Result {
        if self.lookout.is_ahead {
            Err(self.error("this must be read in its turn"))
        } else {
            Ok(())
        }
    }

    /// Reads one operation into `block`, or many if that pays.
    #[inline]
    pub(super) fn operations(&mut self, block: Block) -> Result {
        let start = self.offset();
        if start >= self.lookout.from && self.scopes.has_no_values() {
            self.read_in_pieces(block)?;
        }
        if self.offset() == start { self.operation(block) } else { Ok(()) }
    }

    fn at_operation(&self) -> bool {
        matches!(
            self.token.kind,
            TokenKind::Identifier | TokenKind::String | TokenKind::PercentIdentifier
        )
    }

    #[inline(never)]
    fn read_in_pieces(&mut self, block: Block) -> Result {
        let threads = self.cx().usable_threads().min(MAX_FEEDERS);
        // What is put together from pieces cannot be rolled back.
        if threads == 1 || self.lookout.left == 0 || self.cx().is_recording() {
            self.lookout.from = usize::MAX;
            return Ok(());
        }
        let pieces = self.pieces();
        let end = pieces.last().map_or(self.offset(), |last| last.end);
        if end - self.offset() < WORTHWHILE {
            self.lookout.from = end;
            return Ok(());
        }
        self.lookout.left -= 1;
        // One long operation may have a list inside it.
        if pieces.len() == 1 {
            return Ok(());
        }

        let (cx, builtin) = (self.cx().worker(Ir::default()), self.builtin.for_piece());
        let Self {
            source, file, depth, max_depth, custom_op, name_offset, default_dialect, ..
        } = *self;
        let read = |index: usize| {
            let (piece, mut cx): (&Piece, _) = (&pieces[index], cx.worker(Ir::default()));
            cx.ir.reserve(PIECE / BYTES_PER_OPERATION);
            let mut parser = Parser {
                depth,
                max_depth,
                custom_op,
                name_offset,
                default_dialect,
                builtin: builtin.for_piece(),
                lookout: Lookout { from: usize::MAX, left: 0, is_ahead: true },
                ..Parser::at_cursor(file, Access::Exclusive(&mut cx), source, piece.start)
            };
            parser.scopes.reserve(PIECE / BYTES_PER_OPERATION / 4);
            (piece, parser.piece(piece.end))
        };
        let from = std::mem::replace(&mut self.lookout.from, usize::MAX);
        let is_long = |index: usize| pieces[index].end - pieces[index].start.offset() > 4 * PIECE;
        let job = Job::of(pieces.len(), threads).waiting(2 * threads).long_parts(is_long);
        let flow = in_order(job, read, |(piece, ahead)| {
            if let Some(ahead) = ahead.filter(|_| self.offset() == piece.start.offset()) {
                self.take_piece(ahead, block);
            }
            while self.offset() < piece.end && self.at_operation() {
                self.operation(block)
                    .map_or_else(|error| ControlFlow::Break(Err(error)), ControlFlow::Continue)?;
            }
            let goes_on = self.at_operation() && self.scopes.has_no_values();
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(Ok(())) }
        });
        self.lookout.from = from;
        flow.break_value().unwrap_or(Ok(()))
    }

    /// Cuts the text from the current token to the brace that closes its region.
    fn pieces(&self) -> Vec<Piece> {
        let (mut pieces, mut start) = (Vec::new(), self.seek(self.offset()));
        let end = outline::cut(self.source, self.offset(), PIECE, |line, token| {
            pieces.push(Piece { start, end: token });
            start = start.skipped_to(self.source, line).moved_to(self.source, token);
        });
        pieces.push(Piece { start, end });
        pieces
    }

    /// Reads the operations that start before `end`, unless they need anything from around them.
    fn piece(&mut self, end: usize) -> Option<Ahead> {
        let body = Block::new(self.cx_mut());
        while self.offset() < end && self.at_operation() {
            self.operation(body)
                .ok()
                .filter(|()| self.scopes.has_no_values() && self.scopes.has_no_blocks())?;
        }
        self.resolve_forward_references().ok()?;
        Some(Ahead {
            body,
            end: (self.previous_end, self.cursor.get()),
            expansion: self.builtin.expansion(),
            deferred_locations: std::mem::take(&mut self.deferred_locations),
            located_last_ops: std::mem::take(&mut self.located_last_ops),
            reports: self.cx().take_reports(),
            ir: std::mem::take(&mut self.cx_mut().ir),
        })
        .filter(|ahead| ahead.end.0 > 0)
    }

    /// Appends the operations of a piece to `block` and goes on after them, unless that would pass a limit.
    fn take_piece(&mut self, ahead: Ahead, block: Block) {
        if !self.builtin.add_expansion(ahead.expansion, self.source) {
            return;
        }
        let moved = self.cx_mut().absorb(ahead.ir, ahead.body, block);
        self.deferred_locations.extend(ahead.deferred_locations.into_iter().map(
            |(target, alias)| match target {
                Located::Operation(op) => (Located::Operation(moved.ops.of(op)), alias),
                Located::Argument(value) => (Located::Argument(moved.values.of(value)), alias),
            },
        ));
        self.located_last_ops.extend(ahead.located_last_ops.into_iter().map(|op| moved.ops.of(op)));
        ahead.reports.into_iter().for_each(|report| self.cx().report(report));
        self.cursor.set(ahead.end.1);
        self.reset_to(ahead.end.0);
    }
}
