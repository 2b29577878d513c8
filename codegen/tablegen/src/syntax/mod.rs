//! The preprocessed text to syntax trees, one statement at a time.

mod reader;
mod resume;
mod shape;
mod token;
mod tree;

use std::borrow::Cow;

pub(crate) use reader::{Reader, pipeline};
pub(crate) use token::tokens;
pub(crate) use tree::{Children, Syntax, Tree};

pub(crate) use self::grammar::Rule;
use self::token::is_keyword;
use crate::preprocess::{Stream, is_word};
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
    if let Some(fault) = stream.faults.iter().find(|fault| fault.offset == span.start) {
        return fault.error.clone();
    }
    let is_before = |word: &&str| wanted == "'='" && stream.text[..at].ends_with(word);
    if let Some(word) = ["append", "prepend"].into_iter().find(is_before)
        && stream.text[at..].starts_with(' ')
    {
        return Diagnostic::error(Span::new(at - word.len(), at), too_new(&format!("let {word}")));
    }
    match (&stream.text[span.start as usize..span.end as usize], &stream.error) {
        ("", Some(error)) => error.clone(),
        ("", None) => {
            Diagnostic::error(span, format!("expected {wanted}, found the end of the file"))
        }
        ("\"", _) => Diagnostic::error(span, format!("expected {wanted}, found a string")),
        (word, _) if is_keyword(word.as_bytes()) && wanted.starts_with("a ") => {
            Diagnostic::error(span, format!("expected {wanted}, found the reserved word '{word}'"))
        }
        (found, _) => Diagnostic::error(span, format!("expected {wanted}, found '{found}'")),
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
