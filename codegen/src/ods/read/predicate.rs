//! Reads predicates, applying `SubstLeaves` and `Concat`.

use std::fmt::Write;
use std::sync::Arc;

use opgen_tablegen::{Record, Value};

use super::{Fields, Reader};
use crate::ods::{CppPred, Pred, RustPred, Text};

impl<'r> Reader<'r> {
    /// The `predicate` of a constraint or trait. An unset one holds of everything.
    pub(super) fn predicate_of(&mut self, record: Record<'r>) -> Pred {
        record.record("predicate").map_or_else(always, |predicate| self.predicate(predicate))
    }

    fn predicate(&mut self, record: Record<'r>) -> Pred {
        if let Some(predicate) = self.predicates.get(&record.id()) {
            return predicate.clone();
        }
        let predicate = self
            .nested(record, |this| this.read_predicate(record))
            .flatten()
            .unwrap_or_else(always);
        self.predicates.insert(record.id(), predicate.clone());
        predicate
    }

    fn read_predicate(&mut self, record: Record<'r>) -> Option<Pred> {
        if let Some(expr) = record.text("rustExpr") {
            return Some(Pred::Rust(RustPred { subject: Text::new("$_self", expr.span), expr }));
        }
        if let Some(code) = record.value("predExpr").and_then(Value::as_text) {
            // The first and last characters are the parentheses that `CPred` adds.
            let span = code.span_of(1..code.as_str().len().max(2) - 1).unwrap_or(record.span());
            return Some(Pred::Cpp(CppPred {
                code: Text::new(code.as_str(), span),
                embedded_rust: Vec::new(),
            }));
        }

        let children: Vec<_> =
            self.defs(record, "children").into_iter().map(|child| self.predicate(child)).collect();
        match (record.record("kind").map_or("", Record::name), &children[..]) {
            ("PredCombinerAnd", _) => Some(Pred::All(children.into())),
            ("PredCombinerOr", _) => Some(Pred::Any(children.into())),
            ("PredCombinerNot", [child]) => Some(Pred::Not(Arc::new(child.clone()))),
            ("PredCombinerSubstLeaves", [child]) if !record.string("pattern").is_empty() => {
                Some(substitute(child, record.string("pattern"), record.string("replacement")))
            }
            ("PredCombinerConcat", [child]) => {
                let prefix = record.text_or_empty("prefix");
                let (mut code, mut embedded_rust) = (prefix.to_string(), Vec::new());
                write_cpp(child, &mut code, &mut embedded_rust);
                code.push_str(record.string("suffix"));
                Some(Pred::Cpp(CppPred { code: Text::new(&code, prefix.span), embedded_rust }))
            }
            _ => {
                let message = format!(
                    "{} is not a well-formed `CPred`, `And`, `Or`, `Neg`, `SubstLeaves` or `Concat`",
                    record.describe()
                );
                self.malformed(record, record.span(), message);
                None
            }
        }
    }
}

fn always() -> Pred {
    Pred::All(Arc::new([]))
}

fn substitute(predicate: &Pred, pattern: &str, replacement: &str) -> Pred {
    let in_text = |text: &Text| Text::new(&text.replace(pattern, replacement), text.span);
    let in_all =
        |parts: &[Pred]| parts.iter().map(|part| substitute(part, pattern, replacement)).collect();
    match predicate {
        Pred::All(parts) => Pred::All(in_all(parts)),
        Pred::Any(parts) => Pred::Any(in_all(parts)),
        Pred::Not(inner) => Pred::Not(Arc::new(substitute(inner, pattern, replacement))),
        Pred::Cpp(leaf) => Pred::Cpp(CppPred {
            code: in_text(&leaf.code),
            embedded_rust: leaf.embedded_rust.clone(),
        }),
        Pred::Rust(leaf) => {
            Pred::Rust(RustPred { expr: leaf.expr.clone(), subject: in_text(&leaf.subject) })
        }
    }
}

/// Appends `predicate` as one parenthesized C++ expression.
fn write_cpp(predicate: &Pred, code: &mut String, embedded_rust: &mut Vec<Text>) {
    const CALL: &str = "opgenRustPredicate";
    code.push('(');
    match predicate {
        Pred::All(parts) if parts.is_empty() => code.push_str("true"),
        Pred::Any(parts) if parts.is_empty() => code.push_str("false"),
        Pred::All(parts) | Pred::Any(parts) => {
            for (i, part) in parts.iter().enumerate() {
                if i > 0 {
                    code.push_str(if matches!(predicate, Pred::All(_)) { " && " } else { " || " });
                }
                write_cpp(part, code, embedded_rust);
            }
        }
        Pred::Not(inner) => {
            code.push('!');
            write_cpp(inner, code, embedded_rust);
        }
        Pred::Cpp(leaf) => {
            // The leaf's own calls move up by the number already there; the highest goes first.
            let mut text = leaf.code.to_string();
            for i in (0..leaf.embedded_rust.len()).rev() {
                text = text.replace(
                    &format!("{CALL}{i}("),
                    &format!("{CALL}{}(", i + embedded_rust.len()),
                );
            }
            code.push_str(&text);
            embedded_rust.extend_from_slice(&leaf.embedded_rust);
        }
        Pred::Rust(leaf) => {
            let _ = write!(code, "{CALL}{}({})", embedded_rust.len(), leaf.subject);
            embedded_rust.push(leaf.expr.clone());
        }
    }
    code.push(')');
}
