//! What the grammar is shown of the text: a character for each token.
//!
//! The parser pays for every character that it passes, and most lie in names and literals whose
//! spelling it has no use for. So `def A:B<"text",12>;` reaches it as `def W:W<S,N>;`.

use pest::Parser;

use super::grammar::Grammar;
use super::token::{WORD, is_keyword, token};
use super::{Rule, Tree, skip_spaces};
use crate::preprocess::Piece;
use crate::{Diagnostic, Span, limits};

/// The tokens that a shape has beyond the limit, so that its end causes no syntax error before it.
const MARGIN: usize = 8;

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
}

impl<'s> Shape<'s> {
    pub fn new(piece: &'s Piece) -> Self {
        Self { piece, text: String::new(), spans: Vec::new(), cut: None }
    }

    /// Parses from the token at this offset.
    pub fn parse(&mut self, rule: Rule, at: usize) -> Result<Tree<'s>, Diagnostic> {
        let piece = self.piece;
        let refuse = |message: &str| Diagnostic::error(piece.token_at(at), message);
        let mut first = self.spans.partition_point(|span| (span.start as usize) < at);
        if self.spans.get(first).is_none_or(|span| span.start as usize != at) {
            self.fill(at);
            first = 0;
        }
        loop {
            // The grammar matches any statement, so there an error is one of pest's own limits.
            let pairs = Grammar::parse(rule, &self.text[first..])
                .map_err(|error| refuse(&error.variant.message()))?;
            let tree = Tree::new(self, first, pairs);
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

    /// Takes the tokens from this offset up to the next definition, which no statement's head or
    /// record's body can hold.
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
            if letter == WORD && is_keyword(&source.as_bytes()[at..end]) {
                if count > 0 && matches!(&source[at..end], "def" | "defm" | "class") {
                    break;
                }
                self.text.push_str(&source[at..end]);
                self.text.push(' ');
                self.spans.resize(self.text.len(), span);
            } else {
                self.text.push(char::from(letter));
                self.spans.push(span);
            }
            count += 1;
            if count == limits::STATEMENT_TOKENS {
                self.cut = Some(start + end);
            }
            at = skip_spaces(source, end);
        }
    }
}
