//! The tree of one statement, flattened so that walking it copies and counts nothing.

use pest::Token;
use pest::iterators::Pair;

use super::resume::{STATEMENTS, TYPES, ends_what_precedes};
use super::shape::Shape;
use super::token::leaf;
use super::{Rule, missing};
use crate::diagnostic::Fix;
use crate::preprocess::Piece;
use crate::{Diagnostic, Span};

struct Entry {
    rule: Rule,
    span: Span,
    /// The index after this entry's descendants.
    next: u32,
}

pub(crate) struct Tree<'s> {
    piece: &'s Piece,
    /// In preorder.
    entries: Vec<Entry>,
    /// The index of the first error rule, and what it stands in for.
    error: Option<(u32, &'static str)>,
    /// The items of a broken record's body that follow the error.
    salvaged: Vec<Tree<'s>>,
    /// For a broken statement, where the next one is taken to start.
    resumed: Option<usize>,
}

impl<'s> Tree<'s> {
    /// `pair` is what the grammar has found in the shape's text from the index `first` on.
    pub(super) fn new(shape: &Shape<'s>, first: usize, pair: Pair<'_, Rule>) -> Self {
        let skipped = pair.as_span().start();
        let first = first + skipped;
        let (letters, spans) = (&shape.text.as_bytes()[first..], &shape.spans[first..]);
        // What is missing or empty lies right after the token before it.
        let end_before = |at: usize| if at == 0 { spans[0].start } else { spans[at - 1].end };
        let tokens = pair.tokens();
        let mut entries = Vec::<Entry>::with_capacity(tokens.len() + 4);
        // Until an entry ends, its `next` is the entry that it lies in.
        let (mut open, mut error, mut passed) = (0, None, 0);
        for token in tokens {
            let (Token::Start { pos, .. } | Token::End { pos, .. }) = &token;
            let at = pos.pos() - skipped;
            while passed < at && error.is_none() {
                if let Some(rule) = leaf(letters[passed]) {
                    let next = entries.len() as u32 + 1;
                    entries.push(Entry { rule, span: spans[passed], next });
                }
                passed += 1;
            }
            match token {
                Token::Start { rule, .. } => {
                    let wanted = missing(rule);
                    if let (None, Some(wanted)) = (error, wanted) {
                        error = Some((entries.len() as u32, wanted));
                    }
                    let is_here = wanted.is_none() && at < spans.len();
                    let start = if is_here { spans[at].start } else { end_before(at) };
                    entries.push(Entry { rule, span: Span { start, end: start }, next: open });
                    open = entries.len() as u32 - 1;
                }
                Token::End { .. } => {
                    let (next, end) = (entries.len() as u32, end_before(at));
                    let entry = &mut entries[open as usize];
                    entry.span = Span { start: entry.span.start.min(end), end };
                    open = std::mem::replace(&mut entry.next, next);
                }
            }
        }
        Self { piece: shape.piece, entries, error, salvaged: Vec::new(), resumed: None }
    }

    /// Says what follows a syntax error, and where that ends.
    pub(super) fn resume(&mut self, salvaged: Vec<Self>, end: usize) {
        (self.salvaged, self.resumed) = (salvaged, Some(end));
    }

    /// The text of the statement, broken or not.
    pub fn extent(&self) -> Span {
        Span::new(self.root().span().start as usize, self.resumed.unwrap_or_else(|| self.end()))
    }

    pub fn identifiers(&self) -> impl Iterator<Item = &'s str> {
        let entries = [self].into_iter().chain(&self.salvaged).flat_map(|tree| &tree.entries);
        let names = entries.filter(|entry| entry.rule == Rule::identifier);
        names.map(|entry| &self.piece[entry.span])
    }

    /// Where the item starts that has the syntax error, if that lies in a record's body.
    pub(super) fn broken_item(&self) -> Option<usize> {
        let (error, _) = self.error?;
        let body = self.root().children().last().filter(|body| body.index < error)?;
        let item = body.children().find(|item| error < item.entry().next)?;
        (item.rule() != Rule::no_body).then_some(item.span().start as usize)
    }

    pub fn root(&self) -> Syntax<'_> {
        Syntax { tree: self, index: 0 }
    }

    pub fn node_count(&self) -> usize {
        self.entries.len()
    }

    pub fn is_valid(&self) -> bool {
        self.error.is_none()
    }

    /// The offset at which the statement ends, or at which it goes wrong.
    pub(super) fn end(&self) -> usize {
        match self.error {
            Some((index, _)) => self.entries[index as usize].span.start as usize,
            None => self.root().span().end as usize,
        }
    }
}

/// A node of a [`Tree`].
#[derive(Clone, Copy)]
pub(crate) struct Syntax<'t> {
    tree: &'t Tree<'t>,
    index: u32,
}

impl<'t> Syntax<'t> {
    #[inline(always)]
    fn entry(self) -> &'t Entry {
        &self.tree.entries[self.index as usize]
    }

    #[inline(always)]
    pub fn rule(self) -> Rule {
        self.entry().rule
    }

    #[inline(always)]
    pub fn span(self) -> Span {
        self.entry().span
    }

    /// As [`span`](Self::span), but a broken statement ends where the next one starts.
    pub fn extent(self) -> Span {
        if self.index == 0 { self.tree.extent() } else { self.span() }
    }

    #[inline]
    pub fn text(self) -> &'t str {
        &self.tree.piece[self.span()]
    }

    /// The node's first word, such as a statement's keyword.
    pub fn first_token(self) -> Span {
        self.tree.piece.token_at(self.span().start as usize)
    }

    /// The token after the node's opening bracket.
    pub fn after_first_token(self) -> Span {
        self.tree.piece.token_at(self.first_token().end as usize)
    }

    /// The node's closing bracket.
    pub fn last_token(self) -> Span {
        let end = self.span().end;
        Span { start: end - 1, end }
    }

    /// The token after the node. `llvm-tblgen` reports many errors there, having read that far.
    pub fn next_token(self) -> Span {
        self.tree.piece.token_at(self.span().end as usize)
    }

    #[inline(always)]
    pub fn children(self) -> Children<'t> {
        Children { tree: self.tree, next: self.index + 1, end: self.entry().next }
    }

    /// What a value is made of: its children, or else the leaf that stands for it.
    #[inline(always)]
    pub fn parts(self) -> Children<'t> {
        let end = self.entry().next;
        Children { tree: self.tree, next: self.index + u32::from(end > self.index + 1), end }
    }

    /// The items of a record's body: those up to a syntax error, and those salvaged after it.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let error = self.tree.error.map_or(u32::MAX, |(index, _)| index);
        let own = self.children().take_while(move |item| item.index <= error);
        own.chain(self.tree.salvaged.iter().map(Tree::root))
    }

    /// The first child of a rule that always has one.
    pub fn first(self) -> Self {
        self.children().expect()
    }

    /// Fails if a syntax error lies in this node or before it. Only a node that passes has all
    /// the children that its rule promises.
    pub fn check(self) -> Result<Self, Diagnostic> {
        match self.tree.error {
            Some((index, wanted)) if index < self.entry().next => {
                let (entry, piece) = (&self.tree.entries[index as usize], self.tree.piece);
                let at = entry.span.start as usize;
                let next = || &piece[piece.token_at(at)];
                let last_word = || {
                    piece.text[..at - piece.start].trim_end().rsplit([' ', ';', '{', '}']).next()
                };
                let lacks_semicolon = match entry.rule {
                    Rule::no_semicolon => ends_what_precedes(next()) || TYPES.contains(&next()),
                    // A bare `def` is half typed, though `def;` would be valid.
                    Rule::no_body if last_word() == Some("def") => false,
                    // Before what a body can hold, it may be the brace that is missing.
                    Rule::no_body => {
                        next().is_empty() && piece.error.is_none() || STATEMENTS.contains(&next())
                    }
                    _ => false,
                };
                let fix = lacks_semicolon.then(|| Fix::safe(Span::new(at - 1, at), "", ";"));
                Err(piece.expected(at, wanted).with_fix(fix))
            }
            _ => Ok(self),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Children<'t> {
    tree: &'t Tree<'t>,
    next: u32,
    end: u32,
}

impl<'t> Children<'t> {
    /// The next child, where the grammar has one.
    pub fn expect(&mut self) -> Syntax<'t> {
        self.next().expect("the grammar has a child here")
    }

    /// The next child, if it has this rule.
    #[inline]
    pub fn eat(&mut self, rule: Rule) -> Option<Syntax<'t>> {
        let found = self.next < self.end && self.tree.entries[self.next as usize].rule == rule;
        if found { self.next() } else { None }
    }

    /// The next child, if it is a value or the leaf that stands for one.
    pub fn eat_value(&mut self) -> Option<Syntax<'t>> {
        let rules = [Rule::value, Rule::identifier, Rule::string, Rule::integer, Rule::code];
        rules.into_iter().find_map(|rule| self.eat(rule))
    }

    pub fn is_empty(&self) -> bool {
        self.next == self.end
    }
}

impl<'t> Iterator for Children<'t> {
    type Item = Syntax<'t>;

    #[inline]
    fn next(&mut self) -> Option<Syntax<'t>> {
        if self.next == self.end {
            return None;
        }
        let child = Syntax { tree: self.tree, index: self.next };
        self.next = child.entry().next;
        Some(child)
    }
}
