//! Puts expressions together, and simplifies them on the way.

use std::collections::HashSet;
use std::hash::Hash;

use crate::{Expr, ExprKind, Refs, Test};

/// References with which expressions can be written by hand.
pub trait Composable: Refs<Text = String, Function = &'static str> {}

impl<R: Refs<Text = String, Function = &'static str>> Composable for R {}

/// Keeps the first of equal items.
fn drop_repeats<T: Eq + Hash>(items: &mut Vec<T>) {
    /// Up to this length, comparing costs less than hashing.
    const SHORT: usize = 32;
    let mut seen = HashSet::new();
    let is_first = |(at, item)| match items.len() {
        ..=SHORT => !items[..at].contains(item),
        _ => seen.insert(item),
    };
    let mut firsts = Vec::from_iter(items.iter().enumerate().map(is_first)).into_iter();
    items.retain(|_| firsts.next() == Some(true));
}

impl<R: Composable> Expr<R> {
    pub const THIS: Self = Self { kind: ExprKind::Subject(0), operands: Vec::new() };
    pub const NULL: Self = Self { kind: ExprKind::Null, operands: Vec::new() };

    pub fn new(kind: ExprKind<R>, operands: impl Into<Vec<Self>>) -> Self {
        Self { kind, operands: operands.into() }
    }

    pub fn integer(value: impl Into<i128>) -> Self {
        ExprKind::Integer(value.into()).into()
    }

    pub fn index(value: usize) -> Self {
        Self::integer(value as i128)
    }

    pub fn float(value: f64) -> Self {
        ExprKind::Float(value.to_bits()).into()
    }

    pub fn string(value: &str) -> Self {
        ExprKind::String(value.into()).into()
    }

    pub fn list(elements: impl Into<Vec<Self>>) -> Self {
        Self::new(ExprKind::List, elements)
    }

    pub fn call(function: &'static str, operands: impl Into<Vec<Self>>) -> Self {
        crate::fold::call(function, operands.into())
    }

    /// Calls `function` with this as its one argument.
    pub fn pipe(self, function: &'static str) -> Self {
        Self::call(function, [self])
    }

    pub fn equals(self, other: Self) -> Self {
        Self::call("eq", [self, other])
    }

    pub fn is(self, test: Test<R>) -> Self {
        self.with(ExprKind::Is(test).into())
    }

    /// `body` with this as its subject.
    pub fn with(self, body: Self) -> Self {
        if body == Self::THIS {
            self
        } else if self == Self::THIS && !body.looks_outward(0) {
            body
        } else {
            Self::new(ExprKind::With, [self, body])
        }
    }

    pub fn map(self, body: Self) -> Self {
        if body == Self::THIS { self } else { Self::new(ExprKind::Map, [self, body]) }
    }

    pub fn negate(self) -> Self {
        match self.as_integer() {
            Some(value) => Self::integer(value == 0),
            None => Self::new(ExprKind::Not, [self]),
        }
    }

    pub fn choice(condition: Self, then: Self, otherwise: Self) -> Self {
        match condition.as_integer() {
            Some(0) => otherwise,
            Some(_) => then,
            None => Self::new(ExprKind::If, [condition, then, otherwise]),
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::connect(ExprKind::All, parts.into_iter().collect())
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::connect(ExprKind::Any, parts.into_iter().collect())
    }

    /// Flattens, drops constants and repeats, and computes once the subject that neighbours share:
    /// `SubstLeaves` writes it into every leaf.
    fn connect(kind: ExprKind<R>, parts: Vec<Self>) -> Self {
        let neutral = kind == ExprKind::All;
        let mut flat: Vec<Self> = Vec::new();
        for part in parts {
            for part in if part.kind == kind { part.operands } else { vec![part] } {
                match part.as_integer() {
                    Some(value) if (value != 0) == neutral => {}
                    Some(_) => return Self::integer(!neutral),
                    None => flat.push(part),
                }
            }
        }
        drop_repeats(&mut flat);
        let share_subject = |a: &Self, b: &Self| {
            a.kind == ExprKind::With && b.kind == ExprKind::With && a.operands[0] == b.operands[0]
        };
        let merge = |run: &[Self]| match run {
            [one] => one.clone(),
            _ => {
                let bodies = run.iter().map(|with| with.operands[1].clone()).collect();
                run[0].operands[0].clone().with(Self::connect(kind.clone(), bodies))
            }
        };
        let mut merged: Vec<Self> = flat.chunk_by(share_subject).map(merge).collect();
        match merged.len() {
            0 => Self::integer(neutral),
            1 => merged.remove(0),
            _ => Self::new(kind, merged),
        }
    }

    /// Whether it names a subject that its own hides, when it stands under `binders` more binders.
    fn looks_outward(&self, binders: usize) -> bool {
        match (&self.kind, &self.operands[..]) {
            (ExprKind::Subject(hidden), _) => *hidden > binders,
            (ExprKind::With | ExprKind::Every | ExprKind::Map, [subject, body]) => {
                subject.looks_outward(binders) || body.looks_outward(binders + 1)
            }
            (_, operands) => operands.iter().any(|operand| operand.looks_outward(binders)),
        }
    }
}
