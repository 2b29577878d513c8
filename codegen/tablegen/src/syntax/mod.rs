//! The preprocessed text to syntax trees, a tree for each statement.

mod reader;
mod resume;
mod shape;
mod token;
mod tree;

pub(crate) use reader::{Reader, pipeline};
pub(crate) use token::tokens;
pub(crate) use tree::{Children, Syntax, Tree};

pub(crate) use self::grammar::Rule;
use self::token::is_keyword;
use crate::preprocess::{Piece, is_word};
use crate::{Diagnostic, Span};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/grammar.pest"]
    pub(crate) struct Grammar;
}

fn skip_spaces(text: &str, mut at: usize) -> usize {
    let bytes = text.as_bytes();
    while at < bytes.len() && bytes[at] == b' ' {
        at += 1;
    }
    at
}

impl Piece {
    fn skip_spaces(&self, at: usize) -> usize {
        self.start + skip_spaces(&self.text, at - self.start)
    }

    /// The word or the one character that is next from an offset on.
    fn token_at(&self, at: usize) -> Span {
        let (bytes, start) = (self.text.as_bytes(), skip_spaces(&self.text, at - self.start));
        let mut end = start;
        while end < bytes.len() && is_word(bytes[end]) {
            end += 1;
        }
        let end = if end == start { self.text.ceil_char_boundary(start + 1) } else { end };
        Span::new(self.start + start, self.start + end)
    }

    /// The tokens from an offset on, each with its own.
    fn tokens(&self, at: usize) -> impl Iterator<Item = (usize, &str)> {
        tokens(&self.text, at - self.start).map(|(at, token)| (self.start + at, token))
    }

    /// The error for a token at this offset that is not what `wanted` describes.
    fn expected(&self, at: usize, wanted: &str) -> Diagnostic {
        let span = self.token_at(at);
        if let Some(fault) = self.faults.iter().find(|fault| fault.offset == span.start) {
            return fault.error.clone();
        }
        let (before, after) = self.text.split_at(at - self.start);
        let is_before = |word: &&str| wanted == "'='" && before.ends_with(word);
        if let Some(word) = ["append", "prepend"].into_iter().find(is_before)
            && after.starts_with(' ')
        {
            let span = Span::new(at - word.len(), at);
            return Diagnostic::error(span, too_new(&format!("let {word}")));
        }
        let found = match (&self[span], &self.error) {
            ("", Some(error)) => return error.clone(),
            ("", None) => "the end of the file".to_owned(),
            ("\"", _) => "a string".to_owned(),
            (word, _) if is_keyword(word.as_bytes()) && wanted.starts_with("a ") => {
                format!("the reserved word '{word}'")
            }
            (found, _) => format!("'{found}'"),
        };
        Diagnostic::error(span, format!("expected {wanted}, found {found}"))
    }
}

/// The message for syntax that only a later TableGen has.
pub(crate) fn too_new(syntax: &str) -> String {
    format!("'{syntax}' came after LLVM 22, whose TableGen opgen reads")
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
