//! Reads predicates, applying `SubstLeaves` and `Concat`.

use std::fmt::Write;
use std::sync::Arc;

use opgen_tablegen::{Record, Value};

use super::{Fields, MAX_DEPTH, Reader};
use crate::ods::{CppPred, Parts, Pred, RustPred, Text};

/// The most C++ that one predicate may stand for. Predicates that share parts can double it at each step.
const MAX_BYTES: usize = 1 << 20;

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
            .filter(|predicate| self.is_small(record, predicate, &str::len))
            .unwrap_or_else(always);
        self.predicates.insert(record.id(), predicate.clone());
        predicate
    }

    /// Reports a predicate that is past the limits, when `length` gives the bytes of each leaf.
    fn is_small(
        &mut self,
        record: Record<'r>,
        predicate: &Pred,
        length: &dyn Fn(&str) -> usize,
    ) -> bool {
        let Err(excess) = spend(predicate, 0, MAX_BYTES, length) else { return true };
        let problem = match excess {
            Excess::Depth => format!("is nested more than {MAX_DEPTH} records deep"),
            Excess::Bytes => format!("expands to more than {} MiB of C++", MAX_BYTES >> 20),
        };
        self.malformed(record, record.span(), format!("{} {problem}", record.describe()));
        false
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
            ("PredCombinerAnd", _) => Some(Pred::All(Parts::from_iter(children))),
            ("PredCombinerOr", _) => Some(Pred::Any(Parts::from_iter(children))),
            ("PredCombinerNot", [child]) => Some(Pred::Not(Arc::new(child.clone()))),
            ("PredCombinerSubstLeaves", [child]) if !record.string("pattern").is_empty() => {
                let (pattern, replacement) =
                    (record.string("pattern"), record.string("replacement"));
                let length = |leaf: &str| {
                    let count = leaf.matches(pattern).count();
                    count
                        .saturating_mul(replacement.len())
                        .saturating_add(leaf.len() - count * pattern.len())
                };
                self.is_small(record, child, &length)
                    .then(|| substitute(child, pattern, replacement))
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

enum Excess {
    Depth,
    Bytes,
}

/// What is left of `budget` once `predicate` is written out in full.
fn spend(
    predicate: &Pred,
    depth: usize,
    budget: usize,
    length: &dyn Fn(&str) -> usize,
) -> Result<usize, Excess> {
    let (parts, leaf) = match predicate {
        _ if depth == MAX_DEPTH => return Err(Excess::Depth),
        Pred::All(parts) | Pred::Any(parts) => (&parts[..], 0),
        Pred::Not(inner) => (std::slice::from_ref(&**inner), 0),
        Pred::Cpp(leaf) => (&[][..], length(&leaf.code)),
        Pred::Rust(leaf) => (&[][..], length(&leaf.subject)),
    };
    let budget = budget.checked_sub(leaf.saturating_add("() && ".len())).ok_or(Excess::Bytes)?;
    parts.iter().try_fold(budget, |budget, part| spend(part, depth + 1, budget, length))
}

fn always() -> Pred {
    Pred::All(Parts::default())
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
