//! The preprocessed text to syntax trees, one statement at a time.

mod tree;

use std::borrow::Cow;

use pest::Parser;
pub(crate) use tree::{Children, Syntax, Tree};

pub(crate) use self::grammar::Rule;
use crate::preprocess::{Stream, is_word};
use crate::{Diagnostic, Span};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/grammar.pest"]
    pub(crate) struct Grammar;
}

/// A cursor between the statements of a stream.
pub(crate) struct Reader<'s> {
    stream: &'s Stream,
    /// Always at a token or at the end.
    at: usize,
}

impl<'s> Reader<'s> {
    pub fn new(stream: &'s Stream) -> Self {
        Self { stream, at: skip_spaces(&stream.text, 0) }
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.stream.text.len()
    }

    /// The span of the next token.
    pub fn span(&self) -> Span {
        token_at(&self.stream.text, self.at)
    }

    pub fn is_at(&self, token: &str) -> bool {
        let Span { start, end } = self.span();
        &self.stream.text[start as usize..end as usize] == token
    }

    /// Passes a brace, a semicolon or a keyword, if it is next.
    pub fn eat(&mut self, token: &str) -> bool {
        let found = self.is_at(token);
        if found {
            self.at = skip_spaces(&self.stream.text, self.at + token.len());
        }
        found
    }

    /// The error for a next token that is not what `wanted` describes.
    pub fn expected(&self, wanted: &str) -> Diagnostic {
        expected(self.stream, self.at, wanted)
    }

    pub fn statement(&mut self) -> Result<Tree<'s>, Diagnostic> {
        let pairs = grammar::Grammar::parse(Rule::statement, &self.stream.text[self.at..])
            .map_err(|error| Diagnostic::error(self.span(), error.variant.message()))?;
        let tree = Tree::new(self.stream, self.at, pairs);
        self.at = skip_spaces(&self.stream.text, tree.root().span().end as usize);
        Ok(tree)
    }
}

fn skip_spaces(text: &str, mut at: usize) -> usize {
    let bytes = text.as_bytes();
    while at < bytes.len() && bytes[at] == b' ' {
        at += 1;
    }
    at
}

/// The word or the one character that is next from an offset on.
fn token_at(text: &str, at: usize) -> Span {
    let (bytes, start) = (text.as_bytes(), skip_spaces(text, at));
    let mut end = start;
    while end < bytes.len() && is_word(bytes[end]) {
        end += 1;
    }
    Span::new(start, if end == start { text.ceil_char_boundary(start + 1) } else { end })
}

fn expected(stream: &Stream, at: usize, wanted: &str) -> Diagnostic {
    let span = token_at(&stream.text, at);
    match (&stream.text[span.start as usize..span.end as usize], &stream.error) {
        ("", Some(error)) => error.clone(),
        ("", None) => Diagnostic::error(span, format!("expected {wanted}, found the end of the file")),
        ("\"", _) => Diagnostic::error(span, format!("expected {wanted}, found a string")),
        (found, _) => Diagnostic::error(span, format!("expected {wanted}, found '{found}'")),
    }
}

/// What an error rule of the grammar stands in for.
fn missing(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::no_body => "'{' to start a body, or ';'",
        Rule::no_body_item => "a field, 'let', 'defvar', 'assert', 'dump' or '}'",
        Rule::no_brace => "',' or '}'",
        Rule::no_bracket => "',' or ']'",
        Rule::no_close_angle => "'>'",
        Rule::no_close_paren => "',' or ')'",
        Rule::no_colon => "':' and a multiclass",
        Rule::no_comma => "','",
        Rule::no_equals => "'='",
        Rule::no_identifier => "a name",
        Rule::no_in => "'in'",
        Rule::no_integer => "the number of bits",
        Rule::no_open_angle => "'<'",
        Rule::no_open_paren => "'('",
        Rule::no_semicolon => "';'",
        Rule::no_statement => {
            "assert, class, def, defm, defset, deftype, defvar, dump, foreach, if, let or multiclass"
        }
        Rule::no_then => "'then'",
        Rule::no_type => "a type",
        Rule::no_value => "a value",
        Rule::no_variable => "a name such as '$x'",
        _ => return None,
    })
}

/// The character that `\` and this byte stand for.
pub(crate) fn escaped(byte: u8) -> &'static str {
    match byte {
        b'n' => "\n",
        b't' => "\t",
        b'"' => "\"",
        b'\'' => "'",
        _ => "\\",
    }
}

/// The text of a string literal's inside, whose escapes the preprocessor has checked.
pub(crate) fn unescape(mut inside: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed("");
    while let Some((before, after)) = inside.split_once('\\') {
        text += before;
        text += escaped(after.as_bytes()[0]);
        inside = &after[1..];
    }
    text + inside
}
