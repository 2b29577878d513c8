//! Predicates, with `SubstLeaves` and `Concat` already applied.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::Text;

/// A condition on `$_self`. Cloning is cheap.
#[derive(Clone, Debug)]
pub enum Pred {
    /// Holds if empty.
    All(Parts),
    /// Fails if empty.
    Any(Parts),
    Not(Arc<Pred>),
    Cpp(CppPred),
    Rust(RustPred),
}

/// The operands of a conjunction or a disjunction. Thousands of constraints may share one that has thousands, so what is
/// found out about them is kept.
#[derive(Clone, Default)]
pub struct Parts(Arc<SharedParts>);

#[derive(Default)]
struct SharedParts {
    parts: Vec<Pred>,
    looks_at_op: OnceLock<bool>,
    is_true: OnceLock<bool>,
}

impl fmt::Debug for Parts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.parts.fmt(f)
    }
}

impl Deref for Parts {
    type Target = [Pred];

    fn deref(&self) -> &[Pred] {
        &self.0.parts
    }
}

impl FromIterator<Pred> for Parts {
    fn from_iter<I: IntoIterator<Item = Pred>>(parts: I) -> Self {
        Self(Arc::new(SharedParts { parts: Vec::from_iter(parts), ..SharedParts::default() }))
    }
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
    /// For a conjunction or a disjunction, what only its clones have in common with it.
    pub fn identity(&self) -> Option<usize> {
        let (Pred::All(parts) | Pred::Any(parts)) = self else { return None };
        Some(Arc::as_ptr(&parts.0).addr())
    }

    /// Whether a constraint on an attribute also names the op, or another of its members.
    pub fn looks_at_op(&self) -> bool {
        match self {
            Pred::All(parts) | Pred::Any(parts) => {
                *parts.0.looks_at_op.get_or_init(|| parts.iter().any(Pred::looks_at_op))
            }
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
            Pred::All(parts) => *parts.0.is_true.get_or_init(|| parts.iter().all(Pred::is_true)),
            Pred::Any(parts) => *parts.0.is_true.get_or_init(|| parts.iter().any(Pred::is_true)),
            Pred::Cpp(leaf) => leaf.code.trim_matches(['(', ')', ' ']) == "true",
            Pred::Not(_) | Pred::Rust(_) => false,
        }
    }
}
