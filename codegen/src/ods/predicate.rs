//! Predicates, with `SubstLeaves` and `Concat` already applied.

use std::sync::Arc;

use super::Text;

/// A condition on `$_self`. Cloning is cheap.
#[derive(Clone, Debug)]
pub enum Pred {
    /// Holds if empty.
    All(Arc<[Pred]>),
    /// Fails if empty.
    Any(Arc<[Pred]>),
    Not(Arc<Pred>),
    Cpp(CppPred),
    Rust(RustPred),
}

/// A C++ expression.
#[derive(Clone, Debug)]
pub struct CppPred {
    pub code: Text,
    /// `Concat` puts C++ around a predicate, and so makes one leaf of it. A `RustPred` in there is the
    /// call `opgenRustPredicateN(subject)`, where `N` is the position of its expression in this list.
    pub embedded_rust: Vec<Text>,
}

#[derive(Clone, Debug)]
pub struct RustPred {
    /// A Rust `bool` expression over `cx` and `this`.
    pub expr: Text,
    /// The C++ expression that gives `this`: `$_self`, unless that was substituted.
    pub subject: Text,
}

impl Pred {
    /// Whether a constraint on an attribute also names the op, or another of its members.
    pub fn looks_at_op(&self) -> bool {
        match self {
            Pred::All(parts) | Pred::Any(parts) => parts.iter().any(Pred::looks_at_op),
            Pred::Not(part) => part.looks_at_op(),
            Pred::Cpp(leaf) => leaf
                .code
                .split('$')
                .skip(1)
                .any(|rest| rest.starts_with("_op") || rest.starts_with(char::is_alphabetic)),
            Pred::Rust(_) => false,
        }
    }

    /// The same condition on the C++ expression `subject`, in place of `$_self`.
    pub fn about(&self, subject: &str) -> Self {
        let each = |parts: &[Pred]| parts.iter().map(|part| part.about(subject)).collect();
        let moved = |code: &Text| Text::new(&code.replace("$_self", subject), code.span);
        match self {
            Pred::All(parts) => Pred::All(each(parts)),
            Pred::Any(parts) => Pred::Any(each(parts)),
            Pred::Not(part) => Pred::Not(part.about(subject).into()),
            Pred::Cpp(leaf) => Pred::Cpp(CppPred { code: moved(&leaf.code), ..leaf.clone() }),
            Pred::Rust(leaf) => {
                Pred::Rust(RustPred { subject: moved(&leaf.subject), ..leaf.clone() })
            }
        }
    }

    /// Whether the condition plainly holds of everything.
    pub fn is_true(&self) -> bool {
        match self {
            Pred::All(parts) => parts.iter().all(Pred::is_true),
            Pred::Any(parts) => parts.iter().any(Pred::is_true),
            Pred::Cpp(leaf) => leaf.code.trim_matches(['(', ')', ' ']) == "true",
            Pred::Not(_) | Pred::Rust(_) => false,
        }
    }
}
