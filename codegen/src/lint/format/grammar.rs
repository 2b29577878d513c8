//! A format reduced to what matters for reading it back: the text that its printer may write, and the
//! places where its parser looks at the next token to decide how to go on.

use std::fmt;

use super::facts::{Fact, Variable};
use super::token::Token;
use crate::lint::Lint;
use crate::ods::Span;

#[derive(Clone, Debug)]
pub(super) enum Node<'m> {
    /// The printer writes at least one token.
    Text(Text<'m>),
    /// The parser looks at the next token without consuming it.
    Peek(Peek<'m>),
    /// The printer writes one of two branches.
    Choice(Box<Choice<'m>>),
    /// Hand-written code prints and parses something. It may be any tokens or none.
    Hidden,
    /// No text that gets here can be read back.
    Defect(Defect),
}

/// The format element that a node stands for.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub span: Span,
    pub name: Name,
}

/// What a message calls an element.
#[derive(Clone, Debug)]
pub(super) enum Name {
    Literal(String),
    /// An optional group that starts with this literal.
    Group(String),
    /// `attr-dict` without its keyword.
    AttrDict,
    /// A comma of `params` or `struct`.
    Separator,
    /// A variable or directive, as the format spells it.
    Element(String),
    /// Text outside the format, in words.
    Outside(&'static str),
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Name::Literal(text) => write!(f, "the `{text}`"),
            Name::Group(start) => write!(f, "the `{start}` group"),
            Name::AttrDict => f.write_str("`attr-dict`"),
            Name::Separator => f.write_str("the `,` before the next parameter"),
            Name::Element(spelling) => write!(f, "`{spelling}`"),
            Name::Outside(words) => f.write_str(words),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Text<'m> {
    pub origin: Origin,
    /// The tokens that it may start with.
    pub starts: Vec<Token<'m>>,
    /// One way that it is written, which starts with the first of `starts`.
    pub example: String,
}

#[derive(Clone, Debug)]
pub(super) struct Peek<'m> {
    pub origin: Origin,
    pub tokens: Vec<Token<'m>>,
    pub state: State,
}

/// What the printer has done where the parser peeks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// It has left the element out, so none of the tokens may come next.
    Absent,
    /// It has finished an element that can go on, so none of the tokens may come next.
    Finished,
    /// It has left out the space after a word, so none of the tokens may come next.
    Unspaced,
    /// It is about to write an optional element, so one of the tokens must come next.
    Present,
}

#[derive(Clone, Debug)]
pub(super) struct Choice<'m> {
    /// An example shows the first branch unless it has a reason not to.
    pub branches: [Branch<'m>; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Branch<'m> {
    /// What holds when the printer takes it.
    pub facts: Vec<Fact>,
    pub nodes: Vec<Node<'m>>,
}

#[derive(Clone, Debug)]
pub(super) struct Defect {
    pub lint: Lint,
    pub span: Span,
    /// Completes "this text cannot be read back: ".
    pub cause: String,
    pub help: String,
}

impl<'m> Node<'m> {
    pub(super) fn text(origin: &Origin, starts: &[Token<'m>], example: impl Into<String>) -> Self {
        Node::Text(Text {
            origin: origin.clone(),
            starts: starts.to_vec(),
            example: example.into(),
        })
    }

    pub(super) fn literal(span: Span, text: &'m str) -> Self {
        Node::text(
            &Origin { span, name: Name::Literal(text.into()) },
            &[Token::Literal(text)],
            text,
        )
    }

    pub(super) fn peek(origin: &Origin, tokens: &[Token<'m>], state: State) -> Self {
        Node::Peek(Peek { origin: origin.clone(), tokens: tokens.to_vec(), state })
    }

    /// The end of a list that goes on after a comma.
    pub(super) fn list_end(origin: &Origin) -> Self {
        Node::peek(origin, &[Token::Literal(",")], State::Finished)
    }

    pub(super) fn choice(usual: Branch<'m>, other: Branch<'m>) -> Self {
        Node::Choice(Box::new(Choice { branches: [usual, other] }))
    }

    /// A choice by one variable, which examples show present.
    pub(super) fn when(variable: Variable, present: Vec<Node<'m>>, absent: Vec<Node<'m>>) -> Self {
        Node::choice(
            Branch::new(&[variable], true, present),
            Branch::new(&[variable], false, absent),
        )
    }
}

impl<'m> Branch<'m> {
    pub(super) fn new(variables: &[Variable], are_present: bool, nodes: Vec<Node<'m>>) -> Self {
        Self { facts: variables.iter().map(|&variable| (variable, are_present)).collect(), nodes }
    }
}
