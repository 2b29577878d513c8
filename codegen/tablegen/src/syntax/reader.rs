//! The hand-over of statements from the parser to the evaluator.
//!
//! Parsing takes about as long as evaluating and needs nothing from it, so it runs ahead on a
//! thread of its own.

use std::iter::{Flatten, Peekable};
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};

use super::shape::Shape;
use super::{Rule, Tree, expected, missing, resume, skip_spaces, token_at};
use crate::preprocess::{Stream, is_word};
use crate::{Diagnostic, Span, limits};

/// How much text goes into one message, and how many messages may wait.
const BATCH_BYTES: usize = 4 << 10;
const BATCHES: usize = 24;

struct Item<'s> {
    first_token: Span,
    end: u32,
    /// Absent for a token between statements.
    statement: Option<Result<Arc<Tree<'s>>, Diagnostic>>,
}

/// The evaluator's cursor between statements.
pub(crate) struct Reader<'s> {
    stream: &'s Stream,
    items: Peekable<Flatten<mpsc::IntoIter<Vec<Item<'s>>>>>,
    /// The end of the last item that was taken.
    passed: u32,
}

/// A job that parses the stream from `start` on, and the reader of what it parses. The job ends at
/// the end of the stream, when the reader is dropped, or without `recover` at a syntax error.
pub(crate) fn pipeline(
    stream: &Stream,
    start: usize,
    recover: bool,
) -> (impl FnOnce() + Send, Reader<'_>) {
    let (sender, receiver) = mpsc::sync_channel(BATCHES);
    let items = receiver.into_iter().flatten().peekable();
    (move || parse(stream, start, recover, &sender), Reader { stream, items, passed: 0 })
}

fn parse<'s>(stream: &'s Stream, start: usize, recover: bool, sender: &SyncSender<Vec<Item<'s>>>) {
    let text = stream.text.as_str();
    let mut shape = Shape::new(stream);
    let (mut at, mut errors) = (skip_spaces(text, start), 0);
    // Trees are freed here. If the evaluator did that, the two threads would fight for this one's part of the heap.
    let mut sent = Vec::new();
    while at < text.len() {
        sent.retain(|tree| Arc::strong_count(tree) > 1);
        let (mut batch, batch_end) = (Vec::new(), text.len().min(at + BATCH_BYTES));
        while at < batch_end {
            let first_token = token_at(text, at);
            let mut statement = match &text[at..first_token.end as usize] {
                "{" | "}" | ";" | "else" => None,
                _ => Some(shape.parse(Rule::statement, at)),
            };
            let end = match &mut statement {
                None => first_token.end as usize,
                Some(Ok(tree)) if tree.is_valid() => tree.end(),
                Some(Ok(tree)) if recover && errors < limits::SYNTAX_ERRORS => {
                    errors += 1;
                    resume_after(&mut shape, tree, &mut errors)
                }
                Some(_) => text.len(),
            };
            at = skip_spaces(text, end);
            let statement =
                statement.map(|it| it.map(Arc::new).inspect(|it| sent.push(it.clone())));
            batch.push(Item { first_token, end: end as u32, statement });
        }
        if sender.send(batch).is_err() {
            return;
        }
    }
}

/// Gives a broken statement what can be saved of it, and finds the next.
fn resume_after<'s>(shape: &mut Shape<'s>, tree: &mut Tree<'s>, errors: &mut usize) -> usize {
    let (text, start) = (shape.stream.text.as_str(), tree.root().span().start as usize);
    let (salvaged, end) = match tree.root().rule() {
        Rule::def | Rule::class => resume::rest_of_record(shape, tree, errors),
        Rule::let_head
        | Rule::foreach_head
        | Rule::if_head
        | Rule::multiclass_head
        | Rule::defset_head => (Vec::new(), resume::after_statement(text, start, true)),
        _ => (Vec::new(), resume::after_statement(text, start, false)),
    };
    tree.resume(salvaged, end);
    end
}

impl<'s> Reader<'s> {
    pub fn passed(&self) -> u32 {
        self.passed
    }

    /// The errors that the preprocessor went on after.
    pub fn faults(&self) -> impl Iterator<Item = &'s Diagnostic> + use<'s> {
        self.stream.faults.iter().map(|fault| &fault.error)
    }

    /// Whether an include before `span` could not be read.
    pub fn lacks_file_before(&self, span: Span) -> bool {
        self.stream.faults.iter().any(|fault| fault.is_include && fault.offset < span.start)
    }

    /// The text of a span, if it is one word.
    pub fn word_at(&self, span: Span) -> Option<&'s str> {
        let text = self.stream.text.get(span.start as usize..span.end as usize)?;
        (!text.is_empty() && text.bytes().all(is_word)).then_some(text)
    }

    /// Passes the token at `span` if it is still next, as a stray brace is after its error.
    pub fn skip_stray(&mut self, span: Span) {
        self.take_if(|item| item.first_token == span);
    }

    fn take_if(&mut self, wanted: impl FnOnce(&Item<'s>) -> bool) -> Option<Item<'s>> {
        self.items.next_if(wanted).inspect(|item| self.passed = item.end)
    }

    pub fn input_bytes(&self) -> usize {
        self.stream.text.len()
    }

    pub fn is_at_end(&mut self) -> bool {
        self.items.peek().is_none()
    }

    /// Fails if the stream ended early, at an error of the preprocessor.
    pub fn finish(&self) -> Result<(), Diagnostic> {
        self.stream.error.clone().map_or(Ok(()), Err)
    }

    /// The span of the next token.
    pub fn span(&mut self) -> Span {
        let end = self.stream.text.len();
        self.items.peek().map_or(Span::new(end, end), |item| item.first_token)
    }

    pub fn is_at(&mut self, token: &str) -> bool {
        let Span { start, end } = self.span();
        &self.stream.text[start as usize..end as usize] == token
    }

    /// Passes a brace, a semicolon or `else`, if it is next.
    pub fn eat(&mut self, token: &str) -> bool {
        self.is_at(token) && self.take_if(|_| true).is_some()
    }

    /// The error for a next token that is not what `wanted` describes.
    pub fn expected(&mut self, wanted: &str) -> Diagnostic {
        expected(self.stream, self.span().start as usize, wanted)
    }

    pub fn statement(&mut self) -> Result<Arc<Tree<'s>>, Diagnostic> {
        match self.take_if(|item| item.statement.is_some()).and_then(|item| item.statement) {
            Some(statement) => statement,
            None => Err(self.expected(missing(Rule::no_statement).unwrap_or_default())),
        }
    }
}
