//! What the grammar is shown of the text: a character for each token.
//!
//! The parser pays for every character that it passes, and most lie in names and literals whose
//! spelling it has no use for. So `def A:B<"text",12>;` reaches it as `def 0:W<2,1>;`.

use std::collections::VecDeque;

use pest::Parser;

use super::grammar::Grammar;
use super::token::{WORD, before, is_keyword, token};
use super::{Rule, Tree, skip_spaces};
use crate::preprocess::Piece;
use crate::{Diagnostic, Span, limits};

/// The tokens that a shape has beyond the limit, so that its end causes no syntax error before it.
const MARGIN: usize = 8;

/// The tokens after which a shape ends at the next definition.
const ENOUGH: usize = 1 << 8;

/// The most text that is parsed ahead. After a syntax error that work is done again.
const AHEAD_BYTES: usize = 4 << 10;

/// A stretch of a piece that holds some whole statements.
pub(super) struct Shape<'s> {
    pub piece: &'s Piece,
    /// A keyword is spelled out, and ends in a space.
    pub text: String,
    /// For each byte of `text`, its token.
    pub spans: Vec<Span>,
    /// If the stretch had to be cut short, the offset past which a statement may lack its end.
    /// The parser holds all of a statement and cannot be interrupted, so only this bounds its work.
    cut: Option<usize>,
    /// The statements that have been parsed before they were asked for.
    ahead: VecDeque<Tree<'s>>,
}

impl<'s> Shape<'s> {
    pub fn new(piece: &'s Piece) -> Self {
        Self { piece, text: String::new(), spans: Vec::new(), cut: None, ahead: VecDeque::new() }
    }

    /// Parses the statement at this offset. Starting the parser costs as much as a short statement
    /// does, so it takes some of the next ones too.
    pub fn statement(&mut self, at: usize) -> Result<Tree<'s>, Diagnostic> {
        if self.ahead.front().is_none_or(|tree| tree.root().span().start as usize != at) {
            let first = self.seek(at);
            let text = Some(&self.text[first..]).filter(|_| self.text.len() <= AHEAD_BYTES);
            let pairs = text.and_then(|text| Grammar::parse(Rule::statements, text).ok());
            self.ahead =
                pairs.into_iter().flatten().map(|pair| Tree::new(self, first, pair)).collect();
        }
        self.ahead.pop_front().map_or_else(|| self.parse(Rule::statement, at), Ok)
    }

    /// Parses from the token at this offset.
    pub fn parse(&mut self, rule: Rule, at: usize) -> Result<Tree<'s>, Diagnostic> {
        let piece = self.piece;
        let refuse = |message: &str| Diagnostic::error(piece.token_at(at), message);
        let mut first = self.seek(at);
        loop {
            // The grammar matches any statement, so there an error is one of pest's own limits.
            let mut pairs = Grammar::parse(rule, &self.text[first..])
                .map_err(|error| refuse(&error.variant.message()))?;
            let tree = Tree::new(self, first, pairs.next().expect("the rule has a node"));
            if self.cut.is_none_or(|cut| tree.end() <= cut) {
                return Ok(tree);
            } else if first == 0 {
                let what = "the number of tokens in a statement";
                return Err(refuse(&limits::exceeded(what, limits::STATEMENT_TOKENS)));
            }
            self.fill(at);
            first = 0;
        }
    }

    /// Where the token at this offset is in the text, which is filled anew if it lacks it.
    fn seek(&mut self, at: usize) -> usize {
        let index = self.spans.partition_point(|span| span.end as usize <= at);
        if self.spans.get(index).is_some_and(|span| span.start as usize == at) {
            return index;
        }
        self.fill(at);
        0
    }

    /// Takes the tokens from this offset up to a definition, which no statement's head or record's
    /// body can hold.
    fn fill(&mut self, at: usize) {
        let (source, start) = (self.piece.text.as_str(), self.piece.start);
        let mut at = at - start;
        self.text.clear();
        self.spans.clear();
        self.cut = None;
        let mut count = 0;
        while at < source.len() && count < limits::STATEMENT_TOKENS + MARGIN {
            let (letter, end) = token(source.as_bytes(), at);
            let span = Span::new(start + at, start + end);
            let next = skip_spaces(source, end);
            if letter == WORD && is_keyword(&source.as_bytes()[at..end]) {
                if let Some(&last) = self.spans.last()
                    && matches!(&source[at..end], "def" | "defm" | "class")
                {
                    if count >= ENOUGH {
                        break;
                    }
                    self.text.push('\n');
                    self.spans.push(Span { start: last.end, ..last });
                }
                self.text.push_str(&source[at..end]);
                self.text.push(' ');
                self.spans.resize(self.text.len(), span);
            } else {
                let letter = source.as_bytes().get(next).map_or(letter, |&it| before(letter, it));
                self.text.push(char::from(letter));
                self.spans.push(span);
            }
            count += 1;
            if count == limits::STATEMENT_TOKENS {
                self.cut = Some(start + end);
            }
            at = next;
        }
    }
}
