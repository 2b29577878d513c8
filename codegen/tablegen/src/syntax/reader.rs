//! The hand-over of statements from the parser to the evaluator.
//!
//! Parsing takes about as long as evaluating and needs nothing from it, so it runs ahead on a
//! thread of its own.

use std::iter::{Flatten, Peekable};
use std::sync::mpsc::{self, SyncSender};

use pest::Parser;

use super::grammar::Grammar;
use super::window::{Window, Windows};
use super::{Rule, Tree, expected, missing, skip_spaces, token_at};
use crate::preprocess::Stream;
use crate::{Diagnostic, Span, limits};

/// How much text goes into one message, and how many messages may wait.
const BATCH_BYTES: usize = 8 << 10;
const BATCHES: usize = 16;

struct Item<'s> {
    first_token: Span,
    /// Absent for a token between statements.
    statement: Option<Result<Tree<'s>, Diagnostic>>,
}

/// The evaluator's cursor between statements.
pub(crate) struct Reader<'s> {
    stream: &'s Stream,
    items: Peekable<Flatten<mpsc::IntoIter<Vec<Item<'s>>>>>,
}

/// A job that parses the stream, and the reader of what it parses. The job ends at the end of the
/// stream or when the reader is dropped.
pub(crate) fn pipeline(stream: &Stream) -> (impl FnOnce() + Send, Reader<'_>) {
    let (sender, receiver) = mpsc::sync_channel(BATCHES);
    let items = receiver.into_iter().flatten().peekable();
    (move || parse(stream, &sender), Reader { stream, items })
}

fn parse<'s>(stream: &'s Stream, sender: &SyncSender<Vec<Item<'s>>>) {
    let text = stream.text.as_str();
    let windows = Windows::new(text);
    let mut at = skip_spaces(text, 0);
    while at < text.len() {
        let (mut batch, batch_end) = (Vec::new(), text.len().min(at + BATCH_BYTES));
        while at < batch_end {
            let first_token = token_at(text, at);
            let statement = match &text[at..first_token.end as usize] {
                "{" | "}" | ";" | "else" => None,
                _ => Some(statement(stream, at, windows.at(at))),
            };
            let end = match &statement {
                None => first_token.end as usize,
                Some(Ok(tree)) if tree.is_valid() => tree.end(),
                Some(_) => text.len(),
            };
            at = skip_spaces(text, end);
            batch.push(Item { first_token, statement });
        }
        if sender.send(batch).is_err() {
            return;
        }
    }
}

fn statement(stream: &Stream, at: usize, window: Window) -> Result<Tree<'_>, Diagnostic> {
    let refuse = |message: &str| Diagnostic::error(token_at(&stream.text, at), message);
    // The grammar matches any text, so an error is one of pest's own limits.
    let pairs = Grammar::parse(Rule::statement, &stream.text[at..window.end])
        .map_err(|error| refuse(&error.variant.message()))?;
    let tree = Tree::new(stream, at, pairs);
    if tree.end() > window.limit {
        let what = "the number of tokens in a statement";
        return Err(refuse(&limits::exceeded(what, limits::STATEMENT_TOKENS)));
    }
    Ok(tree)
}

impl<'s> Reader<'s> {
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
        self.is_at(token) && self.items.next().is_some()
    }

    /// The error for a next token that is not what `wanted` describes.
    pub fn expected(&mut self, wanted: &str) -> Diagnostic {
        expected(self.stream, self.span().start as usize, wanted)
    }

    pub fn statement(&mut self) -> Result<Tree<'s>, Diagnostic> {
        match self.items.next_if(|item| item.statement.is_some()).and_then(|item| item.statement) {
            Some(statement) => statement,
            None => Err(self.expected(missing(Rule::no_statement).unwrap_or_default())),
        }
    }
}
