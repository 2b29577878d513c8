//! Where parsing goes on after a syntax error.
//!
//! Keywords are reserved, so one that starts a statement or an item of a body is a safe place,
//! whatever brackets are open.

use super::shape::Shape;
use super::{Rule, Tree};
use crate::limits;
use crate::preprocess::Piece;

/// The keywords that cannot stand in a record's body.
pub(super) const STATEMENTS: [&str; 8] =
    ["def", "class", "defm", "multiclass", "foreach", "if", "defset", "deftype"];
/// Those that stand both in a body and outside.
const ITEMS: [&str; 4] = ["let", "defvar", "assert", "dump"];

/// The keywords with which a field can start.
pub(super) const TYPES: [&str; 8] =
    ["bit", "bits", "code", "dag", "field", "int", "list", "string"];

/// Whether what precedes this token is certain to be over.
pub(super) fn ends_what_precedes(token: &str) -> bool {
    token == "}" || STATEMENTS.contains(&token) || ITEMS.contains(&token)
}

/// The start of the next statement, where the one at `start` is broken and is no record. For a
/// statement that holds others, that may be its opening brace.
pub(super) fn after_statement(piece: &Piece, start: usize, has_block: bool) -> usize {
    let mut depth = 0;
    for (at, token) in piece.tokens(start).skip(1) {
        match token {
            "{" if has_block => return at,
            "{" => depth += 1,
            "}" if depth > 0 => depth -= 1,
            ";" => return at + 1,
            _ if ends_what_precedes(token) => return at,
            _ => {}
        }
    }
    piece.end
}

/// Parses what is left of the body of a broken def or class. It gives the items that it finds, and
/// the start of the next statement. `errors` counts the syntax errors of the whole input.
pub(super) fn rest_of_record<'s>(
    shape: &mut Shape<'s>,
    record: &Tree<'s>,
    errors: &mut usize,
) -> (Vec<Tree<'s>>, usize) {
    let piece = shape.piece;
    let broken_item = record.broken_item();
    let mut depth = usize::from(broken_item.is_some());
    let start = broken_item.unwrap_or(record.root().span().start as usize);
    let mut items = Vec::new();
    let mut rest = piece.tokens(start);
    if broken_item.is_none() {
        rest.next();
    }
    let mut starts_item = false;
    while let Some((at, token)) = rest.next() {
        let may_be_item = std::mem::take(&mut starts_item) || ITEMS.contains(&token);
        match token {
            _ if STATEMENTS.contains(&token) => return (items, at),
            "}" if depth == 0 => return (items, at),
            ";" if depth == 0 => return (items, at + 1),
            "{" => depth += 1,
            "}" => depth -= 1,
            ";" => starts_item = true,
            _ if may_be_item && at > start && *errors < limits::SYNTAX_ERRORS => {
                let Ok(item) = shape.parse(Rule::body_item, at) else {
                    *errors += 1;
                    continue;
                };
                // The opening brace may have been lost, but outside a body a `let` has an `in`.
                let in_body = depth > 0 || item.is_valid() && token == "let";
                if !in_body {
                    return (items, at);
                }
                depth = 1;
                if item.is_valid() {
                    (rest, starts_item) = (piece.tokens(item.end()), true);
                } else {
                    *errors += 1;
                }
                items.push(item);
            }
            _ => {}
        }
        if token == "}" && depth == 0 && (broken_item.is_some() || !items.is_empty()) {
            return (items, at + 1);
        }
    }
    (items, piece.end)
}
