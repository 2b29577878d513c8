//! The hand-over of statements from the parser to the evaluator.
//!
//! Parsing takes about as long as evaluating and needs nothing from it, so it runs ahead on a
//! thread of its own.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::vec;

use super::shape::Shape;
use super::{Rule, Tree, missing, resume};
use crate::preprocess::{PIECES, Piece, Stream, is_word};
use crate::{Diagnostic, Span, limits};

/// How much of the last piece goes into one message.
const BATCH_BYTES: usize = 3 << 10;

struct Item<'s> {
    piece: &'s Piece,
    first_token: Span,
    end: u32,
    /// Absent for a token between statements.
    statement: Option<Result<Arc<Tree<'s>>, Diagnostic>>,
}

/// The evaluator's cursor between statements.
pub(crate) struct Reader<'s> {
    stream: &'s Stream,
    receiver: Receiver<Vec<Item<'s>>>,
    /// What is left of the latest message.
    items: vec::IntoIter<Item<'s>>,
    /// The end of the last item that was taken.
    passed: u32,
}

/// The sending end. It stops when the reader is dropped, or without `recover` at a syntax error.
pub(crate) struct Parser<'s> {
    sender: SyncSender<Vec<Item<'s>>>,
    recover: bool,
    errors: usize,
    has_stopped: bool,
    /// Trees are freed here. If the evaluator did that, the two threads would fight for this one's
    /// part of the heap.
    sent: Vec<Arc<Tree<'s>>>,
}

pub(crate) fn pipeline(stream: &Stream, recover: bool) -> (Parser<'_>, Reader<'_>) {
    // There is room for all the early pieces, so an evaluator that waits for the preprocessor to
    // end never holds it up.
    let (sender, receiver) = mpsc::sync_channel(PIECES);
    let parser = Parser { sender, recover, errors: 0, has_stopped: false, sent: Vec::new() };
    (parser, Reader { stream, receiver, items: Vec::new().into_iter(), passed: 0 })
}

impl<'s> Parser<'s> {
    /// Parses an early piece into one message.
    pub fn send_whole(&mut self, piece: &'s Piece) {
        self.send(piece, piece.start, piece.text.len());
    }

    /// Parses the last piece from an offset on.
    pub fn finish(mut self, piece: &'s Piece, start: usize) {
        self.send(piece, start, BATCH_BYTES);
    }

    fn send(&mut self, piece: &'s Piece, start: usize, batch_bytes: usize) {
        let mut shape = Shape::new(piece);
        let mut at = piece.skip_spaces(start);
        while at < piece.end && !self.has_stopped {
            self.sent.retain(|tree| Arc::strong_count(tree) > 1);
            let (mut batch, batch_end) = (Vec::new(), piece.end.min(at + batch_bytes));
            while at < batch_end {
                let item = self.item(&mut shape, at);
                at = piece.skip_spaces(item.end as usize);
                batch.push(item);
            }
            self.has_stopped |= self.sender.send(batch).is_err();
        }
    }

    fn item(&mut self, shape: &mut Shape<'s>, at: usize) -> Item<'s> {
        let (piece, first_token) = (shape.piece, shape.piece.token_at(at));
        if matches!(&piece[first_token], "{" | "}" | ";" | "else") {
            return Item { piece, first_token, end: first_token.end, statement: None };
        }
        let mut tree = shape.statement(at);
        let end = match &mut tree {
            Ok(tree) if tree.is_valid() => tree.end(),
            Ok(tree) if self.recover && self.errors < limits::SYNTAX_ERRORS => {
                self.errors += 1;
                resume_after(shape, tree, &mut self.errors)
            }
            _ => {
                self.has_stopped = true;
                piece.end
            }
        };
        let tree = tree.map(Arc::new).inspect(|tree| self.sent.push(tree.clone()));
        Item { piece, first_token, end: end as u32, statement: Some(tree) }
    }
}

/// Gives a broken statement what can be saved of it, and finds the next.
fn resume_after<'s>(shape: &mut Shape<'s>, tree: &mut Tree<'s>, errors: &mut usize) -> usize {
    let (piece, start) = (shape.piece, tree.root().span().start as usize);
    let (salvaged, end) = match tree.root().rule() {
        Rule::def | Rule::class => resume::rest_of_record(shape, tree, errors),
        Rule::let_head
        | Rule::foreach_head
        | Rule::if_head
        | Rule::multiclass_head
        | Rule::defset_head => (Vec::new(), resume::after_statement(piece, start, true)),
        _ => (Vec::new(), resume::after_statement(piece, start, false)),
    };
    tree.resume(salvaged, end);
    end
}

impl<'s> Reader<'s> {
    pub fn passed(&self) -> u32 {
        self.passed
    }

    /// The errors that the preprocessor went on after, once it has ended.
    pub fn into_faults(self) -> impl Iterator<Item = &'s Diagnostic> + use<'s> {
        drop(self.receiver);
        self.stream.sources();
        self.stream.pieces().flat_map(|piece| &piece.faults).map(|fault| &fault.error)
    }

    /// Whether an include before `span` could not be read.
    pub fn lacks_file_before(&self, span: Span) -> bool {
        let mut faults = self.stream.pieces().flat_map(|piece| &piece.faults);
        faults.any(|fault| fault.is_include && fault.offset < span.start)
    }

    /// The text of a span, if it is one word.
    pub fn word_at(&self, span: Span) -> Option<&'s str> {
        let text = self.stream.piece_at(span.start)?.get(span)?;
        (!text.is_empty() && text.bytes().all(is_word)).then_some(text)
    }

    /// Passes the token at `span` if it is still next, as a stray brace is after its error.
    pub fn skip_stray(&mut self, span: Span) {
        self.take_if(|item| item.first_token == span);
    }

    fn take_if(&mut self, wanted: impl FnOnce(&Item<'s>) -> bool) -> Option<Item<'s>> {
        self.peek().filter(|item| wanted(item))?;
        self.items.next().inspect(|item| self.passed = item.end)
    }

    /// Waits for the next item. No message is empty.
    fn peek(&mut self) -> Option<&Item<'s>> {
        if self.items.as_slice().is_empty() {
            self.items = self.receiver.recv().ok()?.into_iter();
        }
        self.items.as_slice().first()
    }

    /// Whether the parser has yet to come to the next token.
    pub fn must_wait(&mut self) -> bool {
        if self.items.as_slice().is_empty() {
            match self.receiver.try_recv() {
                Ok(items) => self.items = items.into_iter(),
                Err(error) => return error == TryRecvError::Empty,
            }
        }
        false
    }

    /// The piece that holds the next token, or else the last. Only a panic leaves none.
    fn piece(&mut self) -> &'s Piece {
        let next = self.peek().map(|item| item.piece);
        next.or_else(|| self.stream.pieces().last()).expect("the preprocessor has panicked")
    }

    pub fn is_at_end(&mut self) -> bool {
        self.peek().is_none()
    }

    /// Fails if the stream ended early, at an error of the preprocessor.
    pub fn finish(&mut self) -> Result<(), Diagnostic> {
        self.piece().error.clone().map_or(Ok(()), Err)
    }

    /// The span of the next token.
    pub fn span(&mut self) -> Span {
        let end = self.piece().end;
        self.peek().map_or(Span::new(end, end), |item| item.first_token)
    }

    pub fn is_at(&mut self, token: &str) -> bool {
        self.peek().is_some_and(|item| &item.piece[item.first_token] == token)
    }

    /// Passes a brace, a semicolon or `else`, if it is next.
    pub fn eat(&mut self, token: &str) -> bool {
        self.is_at(token) && self.take_if(|_| true).is_some()
    }

    /// The error for a next token that is not what `wanted` describes.
    pub fn expected(&mut self, wanted: &str) -> Diagnostic {
        self.piece().expected(self.span().start as usize, wanted)
    }

    pub fn statement(&mut self) -> Result<Arc<Tree<'s>>, Diagnostic> {
        match self.take_if(|item| item.statement.is_some()).and_then(|item| item.statement) {
            Some(statement) => statement,
            None => Err(self.expected(missing(Rule::no_statement).unwrap_or_default())),
        }
    }
}
